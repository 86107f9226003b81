-- Matters, and how a member's chat accounts are tied to them.

create table matters (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  key text not null,
  name text not null,
  restricted boolean not null,
  enabled boolean not null,
  created_at timestamptz not null default now(),
  unique (workspace_id, key)
);
call isolate('matters');

create table matter_members (
  workspace_id uuid not null default current_workspace(),
  matter_id uuid not null references matters on delete cascade,
  member_id uuid not null references members on delete cascade,
  primary key (matter_id, member_id)
);
call isolate('matter_members');

alter table documents
  add matter_id uuid references matters on delete cascade,
  add restricted boolean not null default false;

alter table imports
  add matter text,
  add restricted boolean not null;

-- Such an entry shows only to the matter's members.
alter table audit_log add matter_id uuid;

create table link_codes (
  workspace_id uuid not null default current_workspace(),
  member_id uuid primary key references members on delete cascade,
  hash text not null,
  expires_at timestamptz not null
);
call isolate('link_codes');

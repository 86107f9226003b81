-- Workspaces, and what an operator sets up in one.

create function current_workspace() returns uuid language sql stable
  return nullif(current_setting('foyer.workspace', true), '')::uuid;

-- Forced, so that it binds the table's owner too. With no workspace set, no row is visible.
-- The subquery has the setting read once in a statement, and not for every row.
create procedure isolate(tenant_table regclass, workspace_column text default 'workspace_id') language plpgsql as $$
begin
  execute format('alter table %s enable row level security, force row level security', tenant_table);
  execute format('create policy own_workspace on %s using (%I = (select current_workspace()))',
    tenant_table, workspace_column);
end $$;

create table secret_key (fingerprint text primary key);

create table workspaces (
  id uuid primary key default current_workspace(),
  slug text not null,
  settings jsonb not null,
  -- Moves with every change of settings, so that each process can tell that its copy is old.
  revision integer not null default 0,
  -- Keyed hashes of the workspace file's values as last applied.
  applied jsonb not null default '{}',
  followed_up_at timestamptz,
  suspended boolean not null default false,
  created_at timestamptz not null default now()
);
call isolate('workspaces', 'id');

-- Finds the workspace before there is one to be in. Several may claim a number: its secret decides.
create table directory (
  kind text not null,
  key text not null,
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  primary key (kind, key, workspace_id)
);
create unique index directory_single on directory (kind, key) where kind in ('slug', 'api-key');

create table members (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  email text not null,
  name text not null,
  role text not null check (role in ('owner', 'admin', 'staff')),
  enabled boolean not null default true,
  created_at timestamptz not null default now(),
  unique (workspace_id, email)
);
call isolate('members');

create table api_keys (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  member_id uuid not null references members on delete cascade,
  name text not null,
  hash text not null unique,
  from_file boolean not null default false,
  created_at timestamptz not null default now()
);
call isolate('api_keys');

create table models (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  key text not null,
  enabled boolean not null default true,
  settings jsonb not null,
  secrets text not null,
  unique (workspace_id, key)
);
call isolate('models');

create table tools (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  key text not null,
  enabled boolean not null default true,
  settings jsonb not null,
  secrets text not null,
  unique (workspace_id, key)
);
call isolate('tools');

create table agents (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  key text not null,
  enabled boolean not null default true,
  settings jsonb not null,
  -- Edits that are not published yet.
  draft jsonb,
  created_at timestamptz not null default now(),
  unique (workspace_id, key)
);
call isolate('agents');

-- The highest number is the live one. Rolling back publishes an old version's content anew.
create table versions (
  workspace_id uuid not null default current_workspace(),
  agent_id uuid not null references agents on delete cascade,
  number integer not null,
  config jsonb not null,
  published_by text not null,
  published_at timestamptz not null default now(),
  primary key (agent_id, number)
);
call isolate('versions');

create table channels (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  key text not null,
  agent_id uuid references agents,
  enabled boolean not null default true,
  settings jsonb not null,
  secrets text not null,
  -- Set while the channel refuses every send, as with a dead token.
  paused_at timestamptz,
  paused_reason text,
  -- It accepted the send and failed it later, so only a later status can show that it is mended.
  paused_by_status boolean not null default false,
  created_at timestamptz not null default now(),
  unique (workspace_id, key)
);
call isolate('channels');

-- Until when each channel's sends are spoken for, by all processes together.
create table channel_pace (
  workspace_id uuid not null default current_workspace(),
  channel_id uuid primary key references channels on delete cascade,
  booked_until timestamptz not null
);
call isolate('channel_pace');

create table alerts (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  kind text not null,
  subject text not null,
  text text not null,
  raised_at timestamptz not null default now(),
  resolved_at timestamptz
);
create unique index alerts_open on alerts (workspace_id, kind, subject) where resolved_at is null;
call isolate('alerts');

create table audit_log (
  id bigint primary key generated always as identity,
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  at timestamptz not null default now(),
  actor text not null,
  action text not null,
  subject text not null,
  detail jsonb not null
);
create index on audit_log (workspace_id, id);
call isolate('audit_log');

-- Only a cascade, from deleting what the rows belong to, gets past this.
create function refuse_change() returns trigger language plpgsql as $$
begin
  if tg_op = 'DELETE' and pg_trigger_depth() > 1 then return old; end if;
  raise exception '% is append-only', tg_table_name;
end $$;
create trigger append_only before update or delete on audit_log for each row execute function refuse_change();
create trigger append_only before update or delete on versions for each row execute function refuse_change();

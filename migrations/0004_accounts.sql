-- Accounts and sign-ins, which belong to the server and to no workspace. better-auth reads the first four tables.

create table accounts (
  id uuid primary key default gen_random_uuid(),
  email text not null unique,
  name text not null,
  owns_server boolean not null default false,
  email_verified boolean not null default false,
  image text,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now()
);

create table credentials (
  id uuid primary key default gen_random_uuid(),
  user_id uuid not null references accounts on delete cascade,
  provider_id text not null,
  account_id text not null,
  password text,
  access_token text,
  refresh_token text,
  id_token text,
  access_token_expires_at timestamptz,
  refresh_token_expires_at timestamptz,
  scope text,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  unique (user_id, provider_id)
);

create table sessions (
  id uuid primary key default gen_random_uuid(),
  user_id uuid not null references accounts on delete cascade,
  token text not null unique,
  expires_at timestamptz not null,
  ip_address text,
  user_agent text,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now()
);
create index on sessions (user_id);

create table verifications (
  id uuid primary key default gen_random_uuid(),
  identifier text not null,
  value text not null,
  expires_at timestamptz not null,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now()
);

-- One-time links. An invitation is for a member, a reset for an account, and the owner's for whoever opens it.
create table links (
  hash text primary key,
  kind text not null check (kind in ('owner', 'invitation', 'reset')),
  invited_to uuid references workspaces on delete cascade,
  member_id uuid unique references members on delete cascade,
  made_by uuid references members on delete cascade,
  from_command_line boolean not null default false,
  account_id uuid unique references accounts on delete cascade,
  expires_at timestamptz not null
);

alter table members
  add column account_id uuid references accounts on delete set null,
  add unique (account_id, workspace_id);

-- Every request to a workspace asks this, so it is one statement. Give the hash of an API key, or an account.
create function find_membership(wanted_slug text, key_hash text, account uuid)
returns table (id uuid, email text, name text, role text, workspace_id uuid, revision integer, suspended boolean)
language plpgsql as $$
begin
  perform set_config('foyer.workspace', d.workspace_id::text, true)
  from directory d where d.kind = 'slug' and d.key = wanted_slug;
  return query
    select m.id, m.email, m.name, m.role, w.id, w.revision, w.suspended
    from members m join workspaces w on w.id = m.workspace_id
    where m.enabled and (m.account_id = account or m.id = (select k.member_id from api_keys k where k.hash = key_hash));
end $$;

create function memberships_of(account uuid)
returns table (slug text, name text, suspended boolean, member_id uuid, role text, has_customers boolean)
language plpgsql as $$
declare visited uuid;
begin
  for visited in select d.workspace_id from directory d where d.kind = 'slug' order by d.key loop
    perform set_config('foyer.workspace', visited::text, true);
    return query
      select w.slug, coalesce(w.settings ->> 'name', w.slug), w.suspended, m.id, m.role,
        exists (select from agents where settings ->> 'access' = 'public')
          or exists (select from conversations where mode = 'customer')
      from members m join workspaces w on w.id = m.workspace_id
      where m.enabled and m.account_id = account;
  end loop;
end $$;

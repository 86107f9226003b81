-- Leads and applications, the people who take them, and their way out to a CRM or a webhook.

create table lead_settings (
  workspace_id uuid primary key default current_workspace() references workspaces on delete cascade,
  -- The connection's settings, sealed with their secrets.
  crm text,
  recruiter text
);
call isolate('lead_settings');

create table consultants (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  key text not null,
  enabled boolean not null default true,
  settings jsonb not null,
  -- Whoever has the lowest has waited longest for a lead.
  turn integer not null default 0,
  unique (workspace_id, key)
);
call isolate('consultants');

create table leads (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace(),
  person_id uuid not null references people on delete cascade,
  conversation_id uuid references conversations on delete set null,
  consultant_id uuid references consultants on delete set null,
  name text,
  profile_name text,
  -- Both in E.164: the number that they typed, and the one that WhatsApp vouches for.
  typed_phone text,
  whats_app_phone text,
  -- The name and the number that they go by.
  known_as text generated always as (coalesce(name, profile_name)) stored,
  phone text generated always as (coalesce(typed_phone, whats_app_phone)) stored,
  email text,
  service text,
  budget text,
  timeline text,
  temperature text not null check (temperature in ('hot', 'warm', 'cold')),
  language text not null,
  -- What a search looks through. Folding it anew for each search would take most of the time.
  folded_text text generated always as (folded(
    coalesce(name, '') || ' ' || coalesce(profile_name, '') || ' ' || coalesce(typed_phone, '') || ' '
    || coalesce(whats_app_phone, '') || ' ' || coalesce(email, '') || ' ' || coalesce(service, ''))) stored,
  referral jsonb,
  nudged_at timestamptz,
  -- Its record in the CRM.
  crm_link jsonb,
  -- A request to create that record, of unknown outcome.
  crm_doubt jsonb,
  crm_failure text,
  synced_at timestamptz,
  tries integer not null default 0,
  -- When it is next synced, and when a job was queued for that.
  due_at timestamptz,
  woken_at timestamptz,
  created_at timestamptz not null,
  updated_at timestamptz not null
);
create index on leads (workspace_id, updated_at desc, id desc);
create index on leads (conversation_id);
create index leads_due on leads (workspace_id, due_at) where due_at is not null;
-- Last, since a plan that is made while the table is empty takes the newest of the indexes that fit.
create unique index on leads (person_id);
call isolate('leads');

-- One for each grading, so they are the grade's history too.
create table lead_notes (
  id uuid primary key,
  workspace_id uuid not null default current_workspace(),
  lead_id uuid not null references leads on delete cascade,
  temperature text not null,
  reason text,
  text text,
  -- The details that were new.
  learned jsonb not null,
  synced boolean not null default false,
  at timestamptz not null
);
create index on lead_notes (lead_id, at, id);
call isolate('lead_notes');

create table applications (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace(),
  person_id uuid not null unique references people on delete cascade,
  conversation_id uuid references conversations on delete set null,
  name text,
  profile_name text,
  phone text,
  email text,
  role text,
  notes text[] not null,
  cv_file_id uuid references files on delete set null,
  created_at timestamptz not null,
  updated_at timestamptz not null
);
create index on applications (workspace_id, updated_at desc, id desc);
create index on applications (conversation_id);
create index on applications (cv_file_id);
call isolate('applications');

create table webhooks (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  key text not null,
  enabled boolean not null default true,
  settings jsonb not null,
  secrets text not null,
  -- Why the latest try failed, if it did.
  failure text,
  unique (workspace_id, key)
);
call isolate('webhooks');

-- An event that has yet to reach a webhook or, with none, the recruiter's mailbox.
-- Those about one subject go to each in order of ID.
create table events (
  id uuid primary key,
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  webhook_id uuid references webhooks on delete cascade,
  subject text not null,
  type text not null,
  data jsonb not null,
  at timestamptz not null default now(),
  tries integer not null default 0,
  due_at timestamptz not null default 'epoch',
  woken_at timestamptz
);
create index on events (workspace_id, due_at);
create index on events (subject, id);
call isolate('events');

create function is_next(event events) returns boolean language sql stable
  return not exists (
    select from events
    where subject = event.subject and id < event.id and webhook_id is not distinct from event.webhook_id);

-- These two are planned anew each time, as the table is mostly empty and sometimes long.

-- The event with its webhook, if it is due and none about the same subject is before it.
create function find_due_event(item jsonb) returns jsonb language plpgsql set plan_cache_mode = force_custom_plan as $$
begin
  return (
    select jsonb_build_object('id', id, 'type', type, 'data', data, 'at', milliseconds(at), 'tries', tries,
      'webhook', (select to_jsonb(w) - 'workspace_id' from webhooks w where w.id = webhook_id))
    from events where id = (item ->> 'id')::uuid and due_at <= instant(item -> 'now') and is_next(events));
end $$;

-- Gives the IDs of those that are next about the same subject.
create function drop_event(item jsonb) returns jsonb language plpgsql set plan_cache_mode = force_custom_plan as $$
declare
  about text;
begin
  delete from events where id = (item ->> 'id')::uuid returning subject into about;
  return to_jsonb(array(select id from events where subject = about and is_next(events)));
end $$;

-- What is due and has no job, or has had one for so long that it must be lost.
create function claim_due_syncs(item jsonb) returns jsonb language plpgsql as $$
declare
  moment timestamptz := instant(item -> 'now');
  lost timestamptz := moment - interval '5 minutes';
  due_leads uuid[] := array(
    select id from leads where due_at <= moment and (woken_at is null or woken_at < lost) for update skip locked);
  due_events uuid[] := array(
    select id from events where due_at <= moment and (woken_at is null or woken_at < lost) for update skip locked);
begin
  -- With `execute`, as a plan that was kept from when nothing waited would be slow for a backlog.
  if due_leads <> '{}' then execute 'update leads set woken_at = $1 where id = any ($2)' using moment, due_leads; end if;
  -- One that waits behind another is marked too, or a receiver's outage would have each round look at them all again.
  if due_events <> '{}' then
    execute '
      with woken as (update events set woken_at = $1 where id = any ($2) returning id, is_next(events))
      select array(select id from woken where is_next)' into due_events using moment, due_events;
  end if;
  return jsonb_build_object('crm', due_leads, 'event', due_events);
end $$;

-- Going live: what is passed on to the bot that Foyer replaces, and the evals that open the gate.

-- A webhook that has yet to reach the old bot. Those of one lane go in order of position.
create table forwards (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace(),
  channel_id uuid not null references channels on delete cascade,
  lane text not null,
  position bigint not null generated always as identity,
  body text not null,
  tries integer not null default 0,
  received_at timestamptz not null,
  -- When a job was last queued for it. Only the first of a lane has one.
  woken_at timestamptz
);
create index on forwards (lane, position);
call isolate('forwards');

create table scenarios (
  workspace_id uuid not null default current_workspace(),
  agent_id uuid not null references agents on delete cascade,
  key text not null,
  -- As its author wrote it, comments and all, and as it was read.
  yaml text not null,
  scenario jsonb not null,
  -- False once it is dropped from the workspace file.
  enabled boolean not null,
  primary key (agent_id, key)
);
call isolate('scenarios');

create table eval_runs (
  id uuid primary key,
  workspace_id uuid not null default current_workspace(),
  agent_id uuid not null references agents on delete cascade,
  -- It runs with this member's access.
  member_id uuid not null references members on delete cascade,
  state text not null default 'running' check (state in ('running', 'done', 'stopped')),
  -- Why it stopped.
  reason text,
  options jsonb not null,
  -- Null for a draft.
  version integer,
  -- Digests of all that it tested, which the gate compares with how things stand.
  tested jsonb not null,
  scenarios jsonb not null,
  -- The matters and documents that it touched: whoever may not read them all may not read it.
  matter_ids text[] not null,
  sources text[] not null default '{}',
  summary jsonb,
  started_at timestamptz not null
);
create index on eval_runs (agent_id, id);
create unique index eval_runs_one_at_a_time on eval_runs (agent_id) where state = 'running';
call isolate('eval_runs');

-- Stored as each scenario ends, so that a run can be watched, and goes on after a restart.
create table eval_results (
  workspace_id uuid not null default current_workspace(),
  run_id uuid not null references eval_runs on delete cascade,
  key text not null,
  result jsonb not null,
  primary key (run_id, key)
);
call isolate('eval_results');

create table eval_feedback (
  id uuid primary key,
  workspace_id uuid not null default current_workspace(),
  run_id uuid not null references eval_runs on delete cascade,
  scenario text not null,
  step integer not null,
  author text not null,
  note text not null,
  became text not null check (became in ('note', 'check', 'criterion'))
);
create index on eval_feedback (run_id);
call isolate('eval_feedback');

-- An operator agreed that the lead of a live test deserved this grade.
create table confirmed_grades (
  workspace_id uuid not null default current_workspace(),
  lead_id uuid primary key references leads on delete cascade,
  temperature text not null
);
call isolate('confirmed_grades');

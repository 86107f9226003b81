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

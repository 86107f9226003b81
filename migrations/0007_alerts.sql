-- Where alerts go, and the figures behind the overview and the budget.

create table alert_destinations (
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  kind text not null check (kind in ('email', 'webhook')),
  -- Its settings, with their secrets.
  sealed text not null,
  -- Why the latest try failed, if it did.
  failure text,
  primary key (workspace_id, kind)
);
call isolate('alert_destinations');

-- An alert that has yet to reach a destination.
create table alert_notices (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace(),
  alert_id uuid not null references alerts on delete cascade,
  destination text not null,
  tries integer not null default 0,
  due_at timestamptz not null default 'epoch',
  foreign key (workspace_id, destination) references alert_destinations on delete cascade
);
create index on alert_notices (workspace_id, due_at);
call isolate('alert_notices');

create index on alerts (workspace_id, raised_at);

alter table workspaces
  add over_budget boolean not null default false,
  -- US dollars for one of Meta's billable messages, by category.
  add message_rates jsonb not null default '{}';

-- Sums by day in the workspace's time zone. They outlive what they count, so deleting a conversation refunds nothing.
create table tallies (
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  day date not null,
  measure text not null,
  kind text not null,
  amount double precision not null,
  primary key (workspace_id, measure, day, kind)
);
call isolate('tallies');

-- What has yet to be added to them. Triggers only append here, so that no two turns wait for one row.
create table untallied (
  workspace_id uuid not null default current_workspace(),
  at timestamptz not null,
  measure text not null,
  kind text not null default '',
  amount double precision not null default 1
);
create index on untallied (workspace_id);
call isolate('untallied');

create function delete_untallied() returns trigger language plpgsql as $$
begin
  delete from untallied where workspace_id = old.id;
  return old;
end $$;
create trigger delete_untallied before delete on workspaces for each row execute function delete_untallied();

-- Reply times are counted in steps a tenth apart, from which any day's or month's median can be read.
create function tally_turn() returns trigger language plpgsql as $$
begin
  insert into untallied (at, measure, kind, amount)
    select date_trunc('minute', at), 'cost', mode, sum(cost) from added where cost > 0 group by 1, 3
    union all
    select date_trunc('minute', at), 'replies',
      round(1.1::float8 ^ round(ln(greatest(ms, 1)::float8) / ln(1.1::float8)))::text, count(*)
    from added where mode <> 'practice' and outcome in ('answered', 'fixed') group by 1, 3;
  return null;
end $$;
create trigger tally after insert on turns referencing new table as added execute function tally_turn();

-- A person has one conversation for good, so it counts anew when they write after a day's silence.
create function tally_conversation() returns trigger language plpgsql as $$
begin
  insert into untallied (at, measure) values (new.heard_at, 'conversations');
  return null;
end $$;
create trigger tally after update of heard_at on conversations for each row
  when (new.mode <> 'practice' and new.heard_at > coalesce(old.heard_at, 'epoch') + interval '24 hours')
  execute function tally_conversation();

create function tally_handoff() returns trigger language plpgsql as $$
begin
  insert into untallied (at, measure) values (new.at, 'handoffs');
  return null;
end $$;
create trigger tally after insert on audit_log for each row
  when (new.action = 'handoff.started') execute function tally_handoff();

-- A message that was billed and then failed is taken off again.
create function tally_billing() returns trigger language plpgsql as $$
begin
  insert into untallied (at, measure, kind, amount)
    select new.created_at, 'billed', category, change
    from (values (old.billed_as, -1), (new.billed_as, 1)) as changes (category, change)
    where category is not null;
  return null;
end $$;
create trigger tally after update of billed_as on deliveries for each row
  when (new.billed_as is distinct from old.billed_as) execute function tally_billing();

-- A step, as in 0003_steps.sql: one statement asks this of every workspace.
create function find_chores(item jsonb) returns jsonb language plpgsql as $$
begin
  return (
    select jsonb_build_object(
      'settingsRevision', revision,
      'hasUntallied', exists (select from untallied),
      'hasDueNotices', exists (select from alert_notices where due_at <= instant(item -> 'now')))
    from workspaces);
end $$;

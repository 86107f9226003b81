-- Steps are functions that read and write atomically, and leave the rules to TypeScript. Each runs as its caller, under
-- row-level security. One statement calls a step for many workspaces, entering each in turn.

-- For a step that takes one item.
create function in_workspace(item jsonb) returns jsonb language plpgsql as $$
begin
  perform set_config('foyer.workspace', item ->> 'workspaceId', true);
  return item;
end $$;

-- For a step that takes all of a workspace's items at once, as those do that every message goes through: starting a
-- statement costs more than a row does. Each item has a number, `n`, which its result comes back under.
create function in_workspace(workspace uuid, items anyarray) returns anyarray language plpgsql as $$
begin
  perform set_config('foyer.workspace', workspace::text, true);
  return items;
end $$;

create function instant(milliseconds double precision) returns timestamptz language sql immutable
  return to_timestamp(milliseconds / 1000);

create function instant(milliseconds jsonb) returns timestamptz language sql immutable
  return instant(milliseconds::double precision);

create function milliseconds(instant timestamptz) returns bigint language sql stable
  return date_part('epoch', instant) * 1000;

create function lease_end() returns timestamptz language sql stable
  return now() + interval '10 s';

-- A plan is kept for as long as its connection, and one made while a table was nearly empty must still fit it later.
-- So steps are held to looking rows up by index, in the order in which their joins are written. An update names its
-- rows as `id = any (array[…])`: with a plain equality, the planner could choose to read the whole index in order.
-- `offset 0` keeps a subquery a lookup for each row.
create procedure keep_plans(variadic steps regproc[]) language plpgsql as $$
declare
  step regproc;
begin
  foreach step in array steps loop
    execute format('alter function %s set plan_cache_mode = force_generic_plan set join_collapse_limit = 1
      set enable_seqscan = off set enable_bitmapscan = off set enable_hashjoin = off set enable_mergejoin = off
      set enable_material = off set enable_memoize = off', step);
  end loop;
end $$;

-- Finds what should have been picked up by now: conversations with no turn, lanes with no sender, and due handoffs.
create function sweep(item jsonb) returns jsonb language plpgsql as $$
begin
  return jsonb_build_object(
    'settingsRevision', (select revision from workspaces),
    'calls', array(
      select jsonb_build_object('conversationId', id, 'personId', person_id) from conversations
      where coalesce(leased_until < now(), true) and id = any (array(
        select conversation_id from messages
        where unanswered = 'waiting' and received_at < instant(item -> 'turnsBefore')))),
    'handoffIds', array(select id from conversations where handoff_due_at <= instant(item -> 'now')),
    'lanes', array(
      select jsonb_build_object('channelId', c.id, 'personId', first.person_id)
      from channels c, lateral (
        select distinct on (person_id) person_id, due_at from deliveries
        where channel_id = c.id and due_at is not null order by person_id, id
      ) first
      where first.due_at <= instant(item -> 'lanesBefore')));
end $$;

call keep_plans('sweep');

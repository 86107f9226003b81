-- Sending, and hearing how it went.

-- A step and not a transaction, as all of a channel's sends wait for it.
create function book_sending_time(item jsonb) returns jsonb language plpgsql as $$
declare
  length interval := (item -> 'lengthMs')::float8 * interval '1 ms';
  start timestamptz;
begin
  insert into channel_pace as pace (channel_id, booked_until)
    values ((item ->> 'channelId')::uuid, instant(item -> 'from') + length)
    on conflict (channel_id) do update set booked_until = greatest(pace.booked_until + length, excluded.booked_until)
    returning booked_until - length into start;
  return to_jsonb(milliseconds(start));
end $$;

create type claim as (
  n integer, channel_id uuid, person_id uuid, now float8, lease_until float8, doubt_until float8, every_ms integer,
  burst integer
);

-- Marks the first delivery of each lane as sending and gives it, or says when it is due. An empty lane gives nothing.
-- No lane may be named twice, or its delivery would be given twice.
create function claim_deliveries(claims claim[]) returns table (n integer, result json) language plpgsql as $$
begin
  return query
    with head as (
      select l.n, d.*, r.address, r.heard_at, r.placeholder, l.channel_id, l.person_id, l.lease_until, moment, spacing, due,
        due <= moment and not sent as claimed, d.due_at <= moment and sent as released
      from unnest(claims) l
      cross join lateral (
        select address, heard_at, placeholder, booked_until from recipients
        where person_id = l.person_id and channel_id = l.channel_id for no key update
      ) r
      cross join lateral (
        select id, conversation_id, message_id, kind, part, replaces, tries, doubts, due_at, created_at,
          state in ('sending', 'unknown') as doubted, state in ('accepted', 'sent') as sent
        from deliveries where channel_id = l.channel_id and person_id = l.person_id and due_at is not null
        order by id limit 1 for no key update
      ) d
      cross join lateral (select instant(l.now), l.every_ms * interval '1 ms') as times (moment, spacing)
      cross join lateral (
        select greatest(d.due_at, r.booked_until - spacing * l.burst, case when doubted then instant(l.doubt_until) end)
      ) as latest (due)
    ), booked as (
      update recipients r set
        booked_until = greatest(r.booked_until, h.moment) + h.spacing,
        placeholder = case when h.replaces is not null then r.placeholder end
      from head h where h.claimed and r.person_id = any (array[h.person_id]) and r.channel_id = h.channel_id
    ), released as (
      -- A file has held its lane for long enough. The next claim gets what comes after it.
      update deliveries set due_at = null where id = any (array(select id from head where released))
    ), marked as (
      update deliveries d set
        state = 'sending', tries = d.tries + 1, doubts = d.doubts + h.doubted::integer, due_at = instant(h.lease_until),
        replaces = coalesce(d.replaces, h.placeholder)
      from head h where h.claimed and d.id = any (array[h.id])
    )
    select h.n, case when not h.claimed then json_build_object('dueAt', milliseconds(h.due) + 1)
    else json_build_object('delivery', json_build_object(
      'id', h.id, 'claimedAt', milliseconds(h.moment), 'kind', h.kind, 'part', h.part,
      'tries', h.tries + 1, 'doubts', h.doubts + h.doubted::integer,
      'replaces', coalesce(h.replaces, h.placeholder), 'address', h.address, 'heardAt', milliseconds(h.heard_at),
      'settingsRevision', (select revision from workspaces),
      'memberId', p.member_id, 'optedOut', p.opted_out_at is not null,
      'messageId', h.message_id, 'sources', coalesce((select sources from messages where id = h.message_id), '{}'),
      'conversation', case when c.id is not null then
        json_build_object('mode', c.mode, 'agentId', c.agent_id, 'matterId', c.matter_id, 'language', c.language) end,
      'handedOver', c.handoff_at is not null,
      'staffWrote', coalesce(c.staff_at >= h.created_at, false),
      'personWrote', coalesce(c.heard_at >= h.created_at, false))) end
    from head h
    cross join lateral (select * from people where id = h.person_id limit 1) p
    left join lateral (select * from conversations where id = h.conversation_id limit 1) c on true;
end $$;

create type advance as (
  n integer, channel_id uuid, delivery_id uuid, external_id text, state text, billed_as text, hold_file_until float8
);

create function progress_of(state text) returns integer language sql immutable
  return coalesce(array_position('{accepted,sent,delivered,read}'::text[], state), 0);

-- Moves deliveries forward, never back: statuses repeat, cross, and can beat the answer to the send itself.
create function advance_deliveries(advances advance[]) returns table (n integer, result json) language plpgsql as $$
declare
  numbers integer[];
  ids uuid[];
  revived uuid[];
begin
  with matched as (
    select a.*, d.id, d.state as was, progress_of(a.state) > progress_of(d.state) as further
    from unnest(advances) a
    cross join lateral (
      select coalesce(
        a.delivery_id, (select id from deliveries where external_id = a.external_id and channel_id = a.channel_id limit 1)) as id
      offset 0
    ) named
    cross join lateral (
      select id, state, channel_id, failed_ids from deliveries where id = named.id for no key update
    ) d
    where d.channel_id = a.channel_id and a.external_id <> all (d.failed_ids)
  ), furthest as (
    select distinct on (id) id, state, external_id, hold_file_until, further, max(billed_as) over (partition by id) as billed_as
    from matched order by id, progress_of(state) desc
  ), moved as (
    update deliveries d set
      state = case when f.further then f.state else d.state end,
      external_id = case when f.further then f.external_id else d.external_id end,
      failure = null,
      billed_as = coalesce(d.billed_as, f.billed_as),
      due_at = case
        when not f.further then d.due_at
        when d.part ->> 'kind' = 'file' and d.due_at is not null and f.state in ('accepted', 'sent') then instant(f.hold_file_until)
      end
    from furthest f where d.id = any (array[f.id]) and (f.further or f.billed_as is not null)
  )
  select array_agg(m.n), array_agg(m.id), array_agg(m.id) filter (where m.was in ('failed', 'cancelled'))
    into numbers, ids, revived from matched m;

  -- It was given up on, and had gone out after all.
  if revived is not null then
    update messages set undelivered = false where id = any (array(
      select d.message_id from deliveries d where d.id = any (revived) and not exists (
        select from deliveries
        where person_id = d.person_id and message_id = d.message_id and state in ('failed', 'cancelled'))));
  end if;
  return query
    select a.n, json_build_object('personId', d.person_id, 'conversationId', d.conversation_id, 'more', exists (
      select from deliveries where channel_id = d.channel_id and person_id = d.person_id and due_at is not null offset 0))
    from unnest(numbers, ids) as a (n, id)
    cross join lateral (select channel_id, person_id, conversation_id from deliveries where id = a.id limit 1) d;
end $$;

call keep_plans('claim_deliveries', 'advance_deliveries');

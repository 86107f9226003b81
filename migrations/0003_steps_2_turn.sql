-- Taking a turn, and ending it.

create type lease as (n integer, conversation_id uuid, lease uuid);

-- See `PastRow`.
create function past_message(m messages) returns json language sql stable
  return json_build_array(
    m.author, m.text, milliseconds(m.at), milliseconds(m.received_at),
    nullif(m.content, '{}'), m.steps, nullif(m.sources, '{}'), nullif(m.undelivered, false));

-- Takes or renews leases. Whoever let one lapse may only be frozen: the new revision keeps them from acting on waking.
create function take_leases(leases lease[], renew_only boolean) returns void language plpgsql as $$
begin
  update conversations c set
      lease = l.lease, leased_until = lease_end(),
      crashes = c.crashes + coalesce(c.lease <> l.lease, false)::integer,
      revision = c.revision + coalesce(c.lease <> l.lease, false)::integer
    from unnest(leases) l
    where c.id = any (array[l.conversation_id])
      and (c.lease = l.lease or (l.lease is not null and not renew_only and coalesce(c.leased_until < now(), true)));
end $$;

create function renew_leases(leases lease[]) returns table (n integer, result json) language plpgsql as $$
begin
  perform take_leases(leases, true);
end $$;

-- Apart from `read_turns`, which seldom needs it and would have to set it up each time.
create function reply_is_unseen(conversation uuid, person uuid) returns boolean language plpgsql stable as $$
begin
  return exists (
    select from deliveries
    where person_id = person and state in ('queued', 'unknown', 'failed', 'cancelled') and message_id = (
      select id from messages where conversation_id = conversation and author = 'agent' order by at desc, id desc limit 1));
end $$;

-- What a turn starts from: the oldest waiting messages of one channel, and all around them, read at one moment. Gives
-- nothing if another turn holds the lease, or if no message waits. Without a lease, it reads an idle conversation.
create function read_turns(leases lease[]) returns table (n integer, result json) language plpgsql as $$
declare
  most_waiting constant integer := 100;
  least_history constant integer := 20;
  -- The history's start moves only once in this many messages, so that prompt caching hits.
  history_step constant integer := 10;
  idle uuid[] := '{}';
  turn record;
begin
  for turn in
    select l.n, c.id, case when here.channel_id is not null then json_build_object(
      'settingsRevision', (select revision from workspaces),
      'conversation', json_strip_nulls(json_build_object(
        'id', c.id, 'agentId', c.agent_id, 'matterId', c.matter_id, 'mode', c.mode, 'practice', c.practice,
        'revision', c.revision, 'lease', c.lease, 'crashes', c.crashes, 'language', c.language,
        'repliedAt', c.replied_at, 'messageCount', c.message_count, 'attention', c.attention,
        'handoffAt', milliseconds(c.handoff_at), 'handedBackAt', milliseconds(c.handed_back_at),
        'staffAt', milliseconds(c.staff_at), 'heldAt', milliseconds(c.held_at))),
      'person', (
        select json_strip_nulls(json_build_object(
          'id', p.id, 'name', p.name, 'memberId', p.member_id,
          'phones', array(select value from identities where person_id = p.id and kind = 'phone')))
        from people p where p.id = c.person_id),
      'recipient', (
        select json_strip_nulls(json_build_object(
          'channelId', r.channel_id, 'address', r.address, 'heardAt', milliseconds(r.heard_at),
          'placeholder', r.placeholder))
        from recipients r where r.person_id = c.person_id and r.channel_id = here.channel_id),
      'lead', (
        select json_strip_nulls(json_build_object(
          'name', known_as, 'phone', phone, 'email', email, 'service', service, 'budget', budget, 'timeline', timeline,
          'temperature', temperature,
          'consultant', (select json_build_object('name', settings -> 'name') from consultants where id = consultant_id and enabled)))
        from leads where person_id = c.person_id),
      'waiting', waiting.messages,
      'isFull', cardinality(waiting.messages) = most_waiting,
      'latestFirst', array(
        select past_message(m) from messages m where m.conversation_id = c.id and m.unanswered is distinct from 'waiting'
        order by m.at desc, m.id desc
        limit least_history + greatest(c.message_count - cardinality(waiting.messages) - least_history, 0) % history_step),
      'openCalls', array(
        select to_jsonb(o) - '{workspace_id,conversation_id}'::text[] || jsonb_build_object(
          'at', milliseconds(o.at), 'unseen', reply_is_unseen(c.id, c.person_id))
        from open_calls o where o.conversation_id = c.id order by o.id)) end as state
    from unnest(leases) l
    cross join lateral (
      select * from conversations where id = l.conversation_id and lease is not distinct from l.lease limit 1
    ) c
    cross join lateral (
      select case when l.lease is null
        then (select channel_id from messages where conversation_id = c.id and author = 'person' order by at desc limit 1)
        else (select channel_id from messages where conversation_id = c.id and unanswered = 'waiting' order by at, id limit 1)
      end as channel_id offset 0
    ) here
    cross join lateral (
      select array(
        select json_build_array(m.id, m.external_id, past_message(m)) from messages m
        where m.conversation_id = c.id and m.unanswered = 'waiting' and m.channel_id = here.channel_id
        order by m.at, m.id limit most_waiting) as messages offset 0
    ) waiting
  loop
    n := turn.n;
    result := turn.state;
    if result is null then idle := idle || turn.id; end if;
    return next;
  end loop;
  if idle <> '{}' then update conversations set lease = null, leased_until = null where id = any (idle); end if;
end $$;

create function load_turns(leases lease[]) returns table (n integer, result json) language plpgsql as $$
begin
  perform take_leases(leases, false);
  return query select * from read_turns(leases);
end $$;

create type turn_record as (
  n integer, id uuid, conversation_id uuid, agent_id uuid, channel_id uuid, mode text, version integer, outcome text,
  error text, model text, input_tokens integer, output_tokens integer, cost float8, ms integer, prompt_hash text,
  trace jsonb, at float8
);

create function record_turns(records turn_record[]) returns table (n integer, result json) language plpgsql as $$
begin
  insert into turns (id, conversation_id, agent_id, channel_id, mode, version, outcome, error, model,
    input_tokens, output_tokens, cost, ms, prompt_hash, trace, at)
  select id, conversation_id, agent_id, channel_id, mode, version, outcome, error, model,
    input_tokens, output_tokens, cost, ms, prompt_hash, trace, instant(at)
  from unnest(records);
end $$;

create type crossing as (id uuid, kind text, part jsonb);
create type outgoing as (
  n integer, id uuid, conversation_id uuid, person_id uuid, channel_id uuid, turn_id uuid, member_id uuid, author text,
  text text, content jsonb, terms text[], steps jsonb, sources text[], deliveries crossing[], now float8
);

-- Adds what the agent or a member says to the transcript, with the deliveries that carry it.
create function add_outbound(items outgoing[]) returns table (n integer, result json) language plpgsql as $$
begin
  with said as (
    insert into messages (
      id, conversation_id, channel_id, author, text, content, terms, steps, turn_id, member_id, sources, at, received_at)
    select id, conversation_id, channel_id, author, text, content, terms, steps, turn_id, member_id,
      coalesce(sources, '{}'), instant(now), instant(now)
    from unnest(items)
  )
  insert into deliveries (id, person_id, channel_id, conversation_id, message_id, kind, part, due_at, created_at)
  select d.id, i.person_id, i.channel_id, i.conversation_id, i.id, d.kind, d.part, instant(i.now), instant(i.now)
  from unnest(items) i cross join unnest(i.deliveries) d;
end $$;

create type ending as (
  n integer, conversation_id uuid, channel_id uuid, revision integer, lease uuid, answers uuid[], insist boolean,
  keep boolean, language text, replied_at jsonb, turn turn_record, reply outgoing
);

-- Locks each conversation, and says whether it has moved since its turn looked, or else whether more messages wait.
create function check_turns(endings ending[]) returns table (n integer, result text) language plpgsql as $$
begin
  perform from unnest(endings) e
    cross join lateral (select from conversations where id = e.conversation_id for no key update) locked;
  -- A statement of its own, so that it sees what the lock had to wait for.
  return query
    select e.n, case
        when c.revision is distinct from e.revision or c.lease <> coalesce(e.lease, gen_random_uuid()) then 'moved'
        when e.channel_id = any (others.channels) and not e.insist then 'moved'
        when others.channels <> '{}' then 'more'
        else 'done'
      end
    from unnest(endings) e
    left join lateral (select revision, lease from conversations where id = e.conversation_id limit 1) c on true
    cross join lateral (
      select array(
        select m.channel_id from messages m
        where m.conversation_id = e.conversation_id and m.unanswered = 'waiting' and m.id <> all (e.answers)) as channels
      offset 0
    ) others;
end $$;

-- Ends each turn, with a reply or by keeping its messages for people, unless its conversation has moved.
create function commit_turns(endings ending[]) returns table (n integer, result text) language plpgsql as $$
declare
  standing ending[] := '{}';
  records turn_record[] := '{}';
  replies outgoing[] := '{}';
  item ending;
  position integer := 0;
begin
  for n, result in select * from check_turns(endings) loop
    position := position + 1;
    item := endings[position];
    return next;
    continue when result = 'moved';
    standing := standing || item;
    if (item.turn).id is not null then records := records || item.turn; end if;
    if (item.reply).id is not null then replies := replies || item.reply; end if;
  end loop;

  with answered as (
    update messages m
    set unanswered = case when e.keep then 'kept' end, sources = m.sources || (e.reply).sources
    from unnest(standing) e where m.id = any (e.answers)
  )
  update conversations c set
      revision = c.revision + 1, lease = null, leased_until = null, crashes = 0,
      message_count = c.message_count + ((e.reply).id is not null)::integer,
      language = coalesce(e.language, c.language), replied_at = coalesce(e.replied_at, c.replied_at)
    from unnest(standing) e where c.id = any (array[e.conversation_id]);
  perform record_turns(records), add_outbound(replies);
end $$;

call keep_plans('renew_leases', 'read_turns', 'load_turns', 'check_turns', 'commit_turns');

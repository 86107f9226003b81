-- The steps that every message takes. Each takes one item and runs as its caller, under row-level security; a batch
-- is one statement that calls it for many items. They read and write atomically, and leave the rules to TypeScript.

create function in_workspace(item jsonb) returns jsonb language plpgsql as $$
begin
  perform set_config('foyer.workspace', item ->> 'workspaceId', true);
  return item;
end $$;

create function instant(milliseconds jsonb) returns timestamptz language sql immutable
  return to_timestamp(milliseconds::double precision / 1000);

create function milliseconds(instant timestamptz) returns bigint language sql stable
  return date_part('epoch', instant) * 1000;

create function texts(list jsonb) returns text[] language plpgsql immutable as $$
begin
  if list is null or list = '[]' then return '{}'; end if;
  return array(select jsonb_array_elements_text(list));
end $$;

create function people_known_as(claimed jsonb) returns setof people language plpgsql as $$
declare
  claim jsonb;
begin
  for claim in select jsonb_array_elements(claimed) loop
    return query select p.* from identities i join people p on p.id = i.person_id
      where i.value = claim ->> 'value' and i.kind = claim ->> 'kind';
  end loop;
end $$;

-- Gives everyone who is known by one of the identities, in their order. With nobody, it adds a person.
create function identify(item jsonb) returns jsonb language plpgsql as $$
declare
  claimed jsonb := item -> 'identities';
  known people[] := array(select people_known_as(claimed));
  person people;
begin
  if cardinality(known) < jsonb_array_length(claimed) then
    -- An album arrives as parallel webhooks, perhaps at several processes.
    perform pg_advisory_xact_lock(hashtextextended(current_workspace() || (claim ->> 'value'), 0))
      from jsonb_array_elements(claimed) claim;
    known := array(select people_known_as(claimed));
    if cardinality(known) = 0 then
      insert into people (name) values (item ->> 'name') returning * into person;
      known := array[person];
    end if;
    insert into identities (kind, value, person_id)
      select claim ->> 'kind', claim ->> 'value', (known[1]).id from jsonb_array_elements(claimed) claim
      on conflict do nothing;
  end if;
  if (known[1]).member_id is null and item ->> 'name' <> coalesce((known[1]).name, '') then
    update people set name = item ->> 'name' where id = (known[1]).id;
  end if;
  return (select jsonb_agg(jsonb_build_object('id', id, 'memberId', member_id)) from unnest(known));
end $$;

-- The one way to a conversation, whatever the channel.
create function resolve_conversation(item jsonb) returns uuid language plpgsql as $$
declare
  found_id uuid;
begin
  loop
    select id into found_id from conversations
      where person_id = (item ->> 'personId')::uuid and agent_id = (item ->> 'agentId')::uuid
        and mode = item ->> 'mode' and matter_id is not distinct from (item ->> 'matterId')::uuid;
    if found then return found_id; end if;
    insert into conversations (person_id, agent_id, mode, matter_id)
      values ((item ->> 'personId')::uuid, (item ->> 'agentId')::uuid, item ->> 'mode', (item ->> 'matterId')::uuid)
      on conflict do nothing returning id into found_id;
    if found then return found_id; end if;
  end loop;
end $$;

create function meet_recipient(person uuid, channel uuid, seen_at jsonb, said timestamptz) returns jsonb
language plpgsql as $$
declare
  remembered jsonb;
begin
  insert into recipients as r (person_id, channel_id, address, address_at, heard_at)
    values (person, channel, seen_at, said, said)
    on conflict (person_id, channel_id) do update set
      address = case when said >= r.address_at or r.address is null then seen_at else r.address end,
      address_at = greatest(r.address_at, said),
      heard_at = greatest(r.heard_at, said)
    returning visitor into remembered;
  return remembered;
end $$;

-- Gives the IDs of the conversation and the message, or null for a message that has come before.
create function store_message(item jsonb) returns jsonb language plpgsql as $$
declare
  person uuid := item ->> 'personId';
  channel uuid := item ->> 'channelId';
  said timestamptz := instant(item -> 'at');
  received timestamptz := instant(item -> 'now');
  holds jsonb := item -> 'content';
  conversation uuid;
  completed jsonb;
  quoted record;
  quoted_sources text[] := '{}';
begin
  insert into receipts (channel_id, external_id, message_id, received_at)
    values (channel, item ->> 'externalId', (item ->> 'id')::uuid, received)
    on conflict do nothing;
  if not found then
    -- Slack sends a mention twice, and only one copy has its files.
    update messages set content = holds
      where holds ? 'attachments' and not content ?| '{attachments,withdrawn}' and id = (
        select message_id from receipts where external_id = item ->> 'externalId' and channel_id = channel)
      returning jsonb_build_object('conversationId', conversation_id, 'messageId', id) into completed;
    update conversations set revision = revision + 1 where id = (completed ->> 'conversationId')::uuid;
    return completed;
  end if;

  perform meet_recipient(person, channel, item -> 'address', said);
  conversation := resolve_conversation(item);
  update conversations
    set message_count = message_count + 1, heard_at = received, active_at = received
    where id = conversation;

  if item ? 'replyTo' then
    select d.part ->> 'text' as text, m.sources into quoted
      from deliveries d join messages m on m.id = d.message_id
      where d.external_id = item ->> 'replyTo' and d.kind <> 'teaser' and d.conversation_id = conversation limit 1;
    if not found then
      select text, sources into quoted from messages
        where conversation_id = conversation and external_id = item ->> 'replyTo' limit 1;
    end if;
    holds := holds || jsonb_build_object('quoted', coalesce(quoted.text, ''));
    quoted_sources := coalesce(quoted.sources, '{}');
  end if;
  insert into messages (id, conversation_id, channel_id, external_id, author, text, content, terms, sources, unanswered,
      at, received_at)
    values ((item ->> 'id')::uuid, conversation, channel, item ->> 'externalId', 'person', item ->> 'text', holds,
      texts(item -> 'terms'), quoted_sources, 'waiting', said, received);
  return jsonb_build_object('conversationId', conversation, 'messageId', item -> 'id');
end $$;

create function past_message(m messages) returns jsonb language sql stable
  return jsonb_build_object(
    'id', m.id, 'externalId', m.external_id, 'author', m.author, 'text', m.text, 'content', m.content,
    'steps', coalesce(m.steps, '[]'), 'undelivered', m.undelivered, 'sources', m.sources,
    'at', milliseconds(m.at), 'receivedAt', milliseconds(m.received_at));

-- For what costs nothing if the database loses it in a crash. Any later commit makes it durable too.
create function commit_lazily() returns text language sql
  return set_config('synchronous_commit', 'off', true);

create function lease_end() returns timestamptz language sql stable
  return now() + interval '10 s';

create function renew_lease(item jsonb) returns jsonb language plpgsql as $$
begin
  perform commit_lazily();
  update conversations set leased_until = lease_end()
    where id = (item ->> 'conversationId')::uuid and lease = (item ->> 'lease')::uuid;
  return null;
end $$;

-- What a turn starts from: the oldest waiting messages of one channel, and all around them. Null if another turn holds
-- the lease, or if no message waits. The row stays locked while it is read, so it is all read at one moment.
create function load_turn(item jsonb) returns jsonb language plpgsql as $$
declare
  wanted uuid := item ->> 'lease';
  c conversations;
  abandoned boolean;
  channel uuid;
  waiting jsonb[];
  history_count integer;
  least_history integer := item -> 'leastHistory';
begin
  perform commit_lazily();
  select * into c from conversations where id = (item ->> 'conversationId')::uuid for no key update;
  abandoned := coalesce(c.lease is distinct from wanted and c.leased_until < now(), false);
  if c.lease is not null and c.lease is distinct from wanted and not abandoned then return null; end if;

  select channel_id into channel from messages
    where conversation_id = c.id and unanswered = 'waiting' order by at, id limit 1;
  if wanted is null then
    select channel_id into channel from messages where conversation_id = c.id and author = 'person' order by at desc limit 1;
  elsif channel is null then
    update conversations set lease = null, leased_until = null where id = c.id and lease is not null;
  elsif c.lease is distinct from wanted then
    -- Whoever abandoned it may only be frozen: the new revision keeps them from acting when they wake.
    update conversations set lease = wanted, leased_until = lease_end(),
        crashes = crashes + abandoned::integer, revision = revision + abandoned::integer
      where id = c.id returning * into c;
  end if;
  if channel is null then return null; end if;

  waiting := array(
    select past_message(m) from messages m where conversation_id = c.id and unanswered = 'waiting' and channel_id = channel
    order by at, id limit (item -> 'mostWaiting')::integer);
  history_count := least_history
    + greatest(c.message_count - cardinality(waiting) - least_history, 0) % (item -> 'historyStep')::integer;

  return (
    select jsonb_strip_nulls(jsonb_build_object(
      'settingsRevision', (select revision from workspaces),
      'conversation', jsonb_build_object(
        'id', c.id, 'agentId', c.agent_id, 'matterId', c.matter_id,
        'mode', c.mode, 'practice', c.practice, 'revision', c.revision,
        'lease', wanted, 'crashes', c.crashes,
        'language', c.language, 'repliedAt', c.replied_at, 'messageCount', c.message_count,
        'handoffAt', milliseconds(c.handoff_at), 'handedBackAt', milliseconds(c.handed_back_at),
        'staffAt', milliseconds(c.staff_at), 'heldAt', milliseconds(c.held_at)),
      'person', jsonb_build_object(
        'id', p.id, 'name', p.name, 'memberId', p.member_id,
        'phones', array(select value from identities where person_id = p.id and kind = 'phone')),
      'recipient', jsonb_build_object(
        'channelId', channel, 'address', r.address, 'heardAt', milliseconds(r.heard_at), 'placeholder', r.placeholder)
    )) || jsonb_build_object(
      'waiting', waiting,
      'latestFirst', array(
        select past_message(m) from messages m where conversation_id = c.id and unanswered is distinct from 'waiting'
        order by at desc, id desc limit history_count),
      'openCalls', array(
        select to_jsonb(o) - '{workspace_id,conversation_id}'::text[] || jsonb_build_object('at', milliseconds(o.at))
        from open_calls o where conversation_id = c.id order by id))
    from people p join recipients r on r.person_id = p.id and r.channel_id = channel
    where p.id = c.person_id);
end $$;

create function record_turn(item jsonb) returns jsonb language plpgsql as $$
declare
  prompt text := item #>> '{trace,prompt}';
  digest bytea := sha256(convert_to(prompt, 'UTF8'));
begin
  insert into prompts (hash, text) values (digest, prompt) on conflict do nothing;
  insert into turns (id, conversation_id, agent_id, channel_id, mode, version, outcome, error, model,
      input_tokens, output_tokens, cost, ms, prompt_hash, trace, at)
    values ((item ->> 'id')::uuid, (item ->> 'conversationId')::uuid, (item ->> 'agentId')::uuid,
      (item ->> 'channelId')::uuid, item ->> 'mode', (item ->> 'version')::integer, item ->> 'outcome',
      item ->> 'error', item ->> 'model', (item -> 'inputTokens')::integer, (item -> 'outputTokens')::integer,
      (item -> 'cost')::double precision, (item -> 'ms')::integer, digest, (item -> 'trace') - 'prompt',
      instant(item -> 'at'));
  return null;
end $$;

-- Adds what the agent or a member says to the transcript, with the deliveries that carry it.
create function add_outbound(item jsonb) returns jsonb language plpgsql as $$
declare
  conversation uuid := item ->> 'conversationId';
  channel uuid := item ->> 'channelId';
  message uuid := item ->> 'id';
  said timestamptz := instant(item -> 'now');
begin
  insert into messages (id, conversation_id, channel_id, author, text, content, terms, steps, turn_id, member_id,
      sources, at, received_at)
    values (message, conversation, channel, item ->> 'author', item ->> 'text', item -> 'content',
      texts(item -> 'terms'), item -> 'steps', (item ->> 'turnId')::uuid, (item ->> 'memberId')::uuid,
      texts(item -> 'sources'), said, said);
  insert into deliveries (id, person_id, channel_id, conversation_id, message_id, kind, part, due_at, created_at)
    select (d ->> 'id')::uuid, (item ->> 'personId')::uuid, channel, conversation, message, d ->> 'kind', d -> 'part',
      said, said
    from jsonb_array_elements(item -> 'deliveries') d;
  return null;
end $$;

-- Locks the conversation, and says whether it has moved since the turn looked, or else whether more messages wait.
create function check_turn(item jsonb) returns jsonb language plpgsql as $$
declare
  conversation uuid := item ->> 'conversationId';
  answers uuid[] := texts(item -> 'answers');
  others uuid[];
begin
  perform from conversations
    where id = conversation and revision = (item -> 'revision')::integer
      and (lease is null or lease = (item ->> 'lease')::uuid)
    for no key update;
  if not found then return '"moved"'; end if;
  others := array(
    select channel_id from messages where conversation_id = conversation and unanswered = 'waiting' and id <> all (answers));
  if (item ->> 'channelId')::uuid = any (others) and not (item -> 'insist')::boolean then return '"moved"'; end if;
  return case when cardinality(others) > 0 then '"more"' else '"done"' end;
end $$;

-- Ends a turn, with a reply or by keeping its messages for people, unless the conversation has moved.
create function commit_turn(item jsonb) returns jsonb language plpgsql as $$
declare
  conversation uuid := item ->> 'conversationId';
  answers uuid[] := texts(item -> 'answers');
  replies boolean := item ? 'reply';
  verdict jsonb := check_turn(item);
begin
  if verdict = '"moved"' then return verdict; end if;
  update messages set
      unanswered = case when (item -> 'keep')::boolean then 'kept' end,
      sources = sources || texts(item #> '{reply,sources}')
    where id = any (answers);
  update conversations set
      revision = revision + 1, lease = null, leased_until = null, crashes = 0,
      message_count = message_count + replies::integer,
      language = coalesce(item ->> 'language', language),
      replied_at = coalesce(item -> 'repliedAt', replied_at)
    where id = conversation;
  if item ? 'turn' then perform record_turn(item -> 'turn'); end if;
  if replies then perform add_outbound(item -> 'reply'); end if;
  return verdict;
end $$;

-- Marks the first delivery of a lane as sending and gives it; or says when it is due; or null for an empty lane.
create function claim_delivery(item jsonb) returns jsonb language plpgsql as $$
declare
  person uuid := item ->> 'personId';
  channel uuid := item ->> 'channelId';
  moment timestamptz := instant(item -> 'now');
  spacing interval := (item -> 'everyMs')::integer * interval '1 ms';
  d deliveries;
  r recipients;
  c conversations;
  p people;
  doubted boolean;
  due timestamptz;
begin
  select * into r from recipients where person_id = person and channel_id = channel for no key update;
  loop
    select * into d from deliveries where channel_id = channel and person_id = person and due_at is not null
      order by id limit 1 for no key update;
    if not found then return null; end if;
    exit when d.state not in ('accepted', 'sent') or d.due_at > moment;
    -- A file has held its lane for long enough.
    update deliveries set due_at = null where id = d.id;
  end loop;

  doubted := d.state in ('sending', 'unknown');
  due := greatest(d.due_at, r.booked_until - spacing * (item -> 'burst')::integer,
    case when doubted then instant(item -> 'doubtUntil') end);
  if due > moment then return jsonb_build_object('dueAt', milliseconds(due) + 1); end if;

  update recipients set booked_until = greatest(booked_until, moment) + spacing,
      placeholder = case when d.replaces is not null then placeholder end
    where person_id = person and channel_id = channel;
  update deliveries
    set state = 'sending', tries = tries + 1, doubts = doubts + doubted::integer, due_at = instant(item -> 'leaseUntil'),
      replaces = coalesce(replaces, r.placeholder)
    where id = d.id;
  select * into c from conversations where id = d.conversation_id;
  select * into p from people where id = person;
  return jsonb_build_object('delivery', jsonb_build_object(
    'id', d.id, 'kind', d.kind, 'part', d.part, 'tries', d.tries + 1, 'doubts', d.doubts + doubted::integer,
    'replaces', coalesce(d.replaces, r.placeholder), 'address', r.address, 'heardAt', milliseconds(r.heard_at),
    'settingsRevision', (select revision from workspaces),
    'memberId', p.member_id, 'optedOut', p.opted_out_at is not null,
    'messageId', d.message_id, 'sources', coalesce((select sources from messages where id = d.message_id), '{}'),
    'conversation', case when c.id is not null then
      jsonb_build_object('mode', c.mode, 'agentId', c.agent_id, 'matterId', c.matter_id, 'language', c.language) end,
    'handedOver', c.handoff_at is not null,
    'staffWrote', coalesce(c.staff_at >= d.created_at, false),
    'personWrote', coalesce(c.heard_at >= d.created_at, false)));
end $$;

-- Moves a delivery forward, never back: statuses repeat, cross, and can beat the answer to the send itself.
create function advance_delivery(item jsonb) returns jsonb language plpgsql as $$
declare
  ranks text[] := '{accepted,sent,delivered,read}';
  channel uuid := item ->> 'channelId';
  external text := item ->> 'externalId';
  d deliveries;
begin
  if item ? 'deliveryId' then
    select * into d from deliveries where id = (item ->> 'deliveryId')::uuid and channel_id = channel for no key update;
  else
    select * into d from deliveries where external_id = external and channel_id = channel for no key update;
  end if;
  if not found or external = any (d.failed_ids) then return null; end if;

  if array_position(ranks, item ->> 'state') > coalesce(array_position(ranks, d.state), 0) then
    update deliveries set
        state = item ->> 'state', external_id = external, failure = null,
        billed_as = coalesce(billed_as, item ->> 'billedAs'),
        due_at = case when part ->> 'kind' = 'file' and due_at is not null and item ->> 'state' in ('accepted', 'sent')
          then instant(item -> 'holdFileUntil') end
      where id = d.id;
  elsif item ? 'billedAs' then
    update deliveries set billed_as = item ->> 'billedAs' where id = d.id and billed_as is null;
  end if;
  -- It was given up on, and had gone out after all.
  if d.state in ('failed', 'cancelled') then
    update messages set undelivered = false where id = d.message_id and not exists (
      select from deliveries
      where person_id = d.person_id and message_id = d.message_id and state in ('failed', 'cancelled'));
  end if;
  return jsonb_build_object('personId', d.person_id, 'conversationId', d.conversation_id, 'more', exists (
    select from deliveries where channel_id = channel and person_id = d.person_id and due_at is not null));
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

-- A plan is kept for as long as its connection, and one made while a table was nearly empty must still fit it later.
do $$
declare
  step regproc;
begin
  foreach step in array '{identify,store_message,renew_lease,load_turn,record_turn,add_outbound,check_turn,commit_turn,
    claim_delivery,advance_delivery,sweep}'::regproc[]
  loop
    execute format('alter function %s set enable_seqscan = off set plan_cache_mode = force_generic_plan', step);
  end loop;
end $$;

-- Who is writing, and in which conversation.

create type identity as (kind text, value text);
create type sender as (n integer, identities identity[], name text, channel_id uuid);

create function people_known_as(claimed identity[]) returns setof people language sql stable
begin atomic
  select p.* from unnest(claimed) with ordinality as claim
  cross join lateral (select person_id from identities where value = claim.value and kind = claim.kind limit 1) i
  cross join lateral (select * from people where id = i.person_id limit 1) p
  order by claim.ordinality;
end;

-- One channel never gives a person two user IDs unannounced, so their number has gone to someone else.
create function release_number(sender sender) returns boolean language plpgsql as $$
declare
  holder uuid;
begin
  select id into holder from people_known_as(sender.identities[2:])
    where id not in (select id from people_known_as(sender.identities[:1]));
  if not exists (
    select from identities where person_id = holder and kind = 'whatsapp-user' and channel_id = sender.channel_id
  ) then
    return false;
  end if;
  delete from identities where person_id = holder and (kind, value)::identity = any (sender.identities);
  update recipients set address = null where person_id = holder and channel_id = sender.channel_id;
  return true;
end $$;

-- Adds what is new about a sender: the person, an identity or a name.
create function learn_sender(sender sender) returns json language plpgsql as $$
declare
  person people;
begin
  -- An album arrives as parallel webhooks, perhaps at several processes.
  perform pg_advisory_xact_lock(hashtextextended(current_workspace() || value, 0)) from unnest(sender.identities);
  select * into person from people_known_as(sender.identities) limit 1;
  if found and release_number(sender) then
    select * into person from people_known_as(sender.identities) limit 1;
  end if;
  if person.id is null then
    insert into people (name) values (sender.name) returning * into person;
  elsif person.member_id is null and sender.name <> coalesce(person.name, '') then
    update people set name = sender.name where id = person.id;
  end if;
  insert into identities (kind, value, person_id, channel_id)
    select kind, value, person.id, sender.channel_id from unnest(sender.identities) on conflict do nothing;
  return (select json_agg(json_build_object('id', id, 'memberId', member_id)) from people_known_as(sender.identities));
end $$;

-- Gives everyone who is known by one of a sender's identities, in their order.
create function identify(senders sender[]) returns table (n integer, result json) language plpgsql as $$
begin
  return query
    select s.n, case when known.count = cardinality(s.identities) and known.settled then known.people else learn_sender(s) end
    from unnest(senders) s cross join lateral (
      select count(*), json_agg(json_build_object('id', p.id, 'memberId', p.member_id)) as people,
        bool_and(p.member_id is not null or s.name is null or s.name = coalesce(p.name, ''))
          and (array_agg(p.id))[1] = all (array_agg(p.id)) as settled
      from people_known_as(s.identities) p
    ) known;
end $$;

create type incoming as (
  n integer, id uuid, person_id uuid, agent_id uuid, matter_id uuid, mode text, channel_id uuid, address jsonb,
  external_id text, reply_to text, text text, content jsonb, terms text[], at float8, now float8,
  identities identity[], name text
);

create function open_conversation(item incoming) returns uuid language plpgsql as $$
declare
  opened uuid;
begin
  insert into conversations as c (person_id, agent_id, mode, matter_id)
    values (item.person_id, item.agent_id, item.mode, item.matter_id)
    on conflict (person_id, agent_id, mode, matter_id) do update set revision = c.revision
    returning id into opened;
  return opened;
end $$;

-- The one way to a conversation, whatever the channel.
create function resolve_conversations(items incoming[]) returns table (n integer, result uuid) language plpgsql as $$
begin
  return query
    select i.n, coalesce(
      (select c.id from conversations c where c.person_id = i.person_id and c.agent_id = i.agent_id
        and c.mode is not distinct from i.mode and c.matter_id is not distinct from i.matter_id),
      open_conversation(i))
    from unnest(items) i;
end $$;

-- Notes where and when each person was heard, which locks their row. Given one, it gives what the door remembers of them.
create function meet_recipients(items incoming[]) returns table (n integer, result jsonb) language plpgsql as $$
begin
  return query
    insert into recipients as r (person_id, channel_id, address, address_at, heard_at)
    select distinct on (person_id, channel_id) person_id, channel_id, address, instant(at), instant(at)
    from unnest(items) order by person_id, channel_id, at desc
    on conflict (person_id, channel_id) do update set
      address = case when excluded.heard_at >= r.address_at or r.address is null then excluded.address else r.address end,
      address_at = greatest(r.address_at, excluded.heard_at),
      heard_at = greatest(r.heard_at, excluded.heard_at)
    returning (items[1]).n, visitor;
end $$;

-- What a message replies to, with its sources. A teaser is never quoted, and nothing from another conversation is.
create function quoted(conversation uuid, reply_to text, out text text, out sources text[])
language plpgsql stable strict as $$
begin
  select d.part ->> 'text', m.sources into text, sources from deliveries d join messages m on m.id = d.message_id
    where d.external_id = reply_to and d.kind <> 'teaser' and d.conversation_id = conversation limit 1;
  if not found then
    select m.text, m.sources into text, sources from messages m
      where m.conversation_id = conversation and m.external_id = reply_to limit 1;
  end if;
end $$;

-- Slack sends a mention twice, and only one copy has its files.
create function add_missing_files(item incoming) returns json language plpgsql as $$
declare
  message messages;
begin
  update messages set content = item.content
    where not content ?| '{attachments,withdrawn}' and id = (
      select message_id from receipts where external_id = item.external_id and channel_id = item.channel_id)
    returning * into message;
  if not found then return null; end if;
  update conversations set revision = revision + 1 where id = message.conversation_id;
  return json_build_object('conversationId', message.conversation_id, 'messageId', message.id);
end $$;

-- Gives the IDs of the conversation and the message, or nothing for a message that has come before. An item with
-- identities has its person from memory, and gives nothing unless they are still that customer's, under that name.
-- With `leasing`, a conversation that nobody holds is leased, under the name of one of its new messages.
create function store_messages(items incoming[], leasing boolean default false)
returns table (n integer, result json) language plpgsql as $$
declare
  fresh incoming[];
  places uuid[];
begin
  with taken as (
    insert into receipts (channel_id, external_id, message_id, received_at)
    select channel_id, external_id, id, instant(now) from unnest(items) i
    where i.identities is null or cardinality(i.identities) = (
      select count(*) from people_known_as(i.identities) p
      where p.id = i.person_id and p.member_id is null and p.name is not distinct from coalesce(i.name, p.name))
    on conflict do nothing returning message_id
  ) select array(select i from unnest(items) i where i.id = any (array(table taken))) into fresh;
  perform meet_recipients(fresh);

  -- A statement of its own, so that the next one sees the conversations that it opens.
  places := array(select resolved.result from resolve_conversations(fresh) resolved);

  return query
    with placed as (
      select i.*, places[i.ordinality] as conversation_id from unnest(fresh) with ordinality i
    ), heard as (
      select conversation_id, count(*), instant(max(now)) as at, (array_agg(id))[1] as message_id from placed
      group by person_id, conversation_id order by person_id
    ), counted as (
      update conversations c set
        message_count = c.message_count + heard.count, heard_at = heard.at, active_at = heard.at,
        lease = case when leasing and c.lease is null then heard.message_id else c.lease end,
        leased_until = case when leasing and c.lease is null then lease_end() else c.leased_until end
      from heard where c.id = any (array[heard.conversation_id])
    ), stored as (
      insert into messages (
        id, conversation_id, channel_id, external_id, author, text, content, terms, sources, unanswered, at, received_at)
      select p.id, p.conversation_id, p.channel_id, p.external_id, 'person', p.text,
        case when p.reply_to is null then p.content else p.content || jsonb_build_object('quoted', coalesce(q.text, '')) end,
        p.terms, coalesce(q.sources, '{}'), 'waiting', instant(p.at), instant(p.now)
      from placed p cross join quoted(p.conversation_id, p.reply_to) q
    ) select p.n, json_build_object('conversationId', p.conversation_id, 'messageId', p.id) from placed p;

  if cardinality(fresh) < cardinality(items) then
    return query select i.n, add_missing_files(i) from unnest(items) i
      where i.content ? 'attachments' and i.n not in (select f.n from unnest(fresh) f);
  end if;
end $$;

call keep_plans('identify', 'resolve_conversations', 'store_messages');

-- A year of a business's history, with the rows that its messages would have left behind. history.ts provides the
-- temporary tables `chats`, one for each conversation, and `texts`, from which the messages are drawn.

create temp table ids as
  select (select id from agents where key = 'desk') as agent_id, (select id from channels where key = 'sales') as channel_id,
    (select id from members where role = 'owner') as owner_id, array(select id from members where role = 'staff') as staff;

-- People took over 1 in 12 at some time, and still hold the latest of those.
create temp table customers as
  select n, messages, mode, gen_random_uuid() as person_id, gen_random_uuid() as conversation_id, agent_id, channel_id,
    owner_id, now() - n * interval '1 year' / count(*) over () as at, (n % 3 = 0)::integer as arabic,
    case when mode = 'customer' and n % 12 = 0 then staff[1 + n / 12 % cardinality(staff)] end as member_id,
    (array['Dana', 'أحمد', 'José', 'Priya', 'فاطمة', 'Omar', 'Olga'])[1 + n % 7] || ' ' || surname as name
  from chats, ids order by n desc;

insert into people (id, name, member_id, created_at)
  select person_id, name, case when mode = 'member' then owner_id end, at from customers;
insert into identities (kind, value, person_id)
  select kind, value, person_id
  from customers, lateral (values ('phone', '+' || 971500000000 + n), ('whatsapp-user', 'AE.' || md5(n::text))) known (kind, value)
  where mode = 'customer';
insert into recipients (person_id, channel_id, address, address_at, heard_at)
  select person_id, channel_id, '{}', at, at from customers where mode = 'customer';
insert into conversations (id, person_id, agent_id, mode, practice, message_count, heard_at, active_at, created_at,
    read_at, attention, handoff_at, staff_at, assignee_id)
  select conversation_id, person_id, agent_id, mode,
    case when mode = 'practice' then jsonb_build_object('by', owner_id, 'as', 'customer') end, messages, at, at, at,
    case when n % 500 <> 0 then at end, case when n % 1000 = 0 then 'loop' end,
    case when held then at end, case when member_id is not null then at end, case when held then member_id end
  from customers, lateral (select member_id is not null and n < 1000 as held) handoff;

insert into notes (id, conversation_id, member_id, text, at)
  select gen_random_uuid(), conversation_id, member_id, 'Called them back.', at from customers where member_id is not null;
insert into audit_log (at, actor, action, subject, detail)
  select at, 'agent', action, conversation_id::text, '{}'::jsonb
  from customers, unnest('{handoff.started,handoff.assigned,handoff.ended,conversation.resolved}'::text[]) action
  where member_id is not null
  union all
  select at, 'agent', 'tool.answered', 'calendar', '{}' from customers, generate_series(1, messages / 20)
  order by at;
insert into alerts (kind, subject, text, raised_at, resolved_at)
  select 'loop', conversation_id, 'Too many replies in a row.', at, case when n > 200 then at end
  from customers where n % 25 = 0;

insert into consultants (key, settings) select 'c' || n, jsonb_build_object('name', 'Consultant ' || n, 'languages', '[]'::jsonb,
  'services', '[]'::jsonb, 'away', false, 'default', false) from generate_series(1, 8) n;
insert into leads (person_id, conversation_id, consultant_id, name, profile_name, whats_app_phone, email, service,
    temperature, language, synced_at, created_at, updated_at)
  select person_id, conversation_id, (array(select id from consultants))[1 + n % 8], name, name, '+' || 971500000000 + n,
    'customer' || n || '@example.com', 'Renting', (array['hot', 'warm', 'warm', 'cold', 'cold', 'cold', 'cold'])[1 + n / 5 % 7],
    (array['en', 'ar'])[1 + arabic], at, at, at
  from customers where mode = 'customer' and n % 5 < 2;
insert into lead_notes (id, lead_id, temperature, text, learned, synced, at)
  select gen_random_uuid(), id, temperature, 'Wants two bedrooms near the sea.', '{}', true, updated_at
  from leads, generate_series(1, 2);
insert into applications (person_id, conversation_id, name, role, notes, created_at, updated_at)
  select person_id, conversation_id, name, 'Broker', '{}', at, at from customers where mode = 'customer' and n % 50 = 3;

-- People come back after every 16 messages, so a long conversation is spread over the table. IDs rise with time.
create temp table said as
  select (lpad(to_hex(row_number() over (order by at)), 12, '0') || '70008000000000000000')::uuid as id, *
  from (
    select person_id, conversation_id, channel_id, agent_id, mode, member_id, k % 2 = 0 as reply,
      floor(random() * (select count(*) / 4 from texts))::integer * 4 + k % 2 * 2 + arabic as text_number,
      at - k * interval '1 minute' - k / 16 * least(interval '3 days', interval '16 years' / 2 / messages) as at
    from customers, generate_series(0, messages - 1) k offset 0) each;

-- Only the last ten days' traces hold passages: no list reads further back, and the rest would be 1.5 GB to write.
insert into prompts (hash, text) values ('', 'You are a helpful assistant.');
create temp table traces as
  select recent, jsonb_build_object('context', '', 'modelCalls', '[]'::jsonb, 'toolCalls', '[]'::jsonb, 'checks', '[]'::jsonb,
    'passages', array(
      select jsonb_build_object('text', string_agg(text, ' '), 'document',
        jsonb_build_object('id', gen_random_uuid(), 'key', 'fees', 'title', 'Fees', 'verified', true))
      from texts where recent and number < 80 and number % 4 = 0 group by number / 16)) as trace
  from (values (true), (false)) ages (recent);
insert into turns (id, conversation_id, agent_id, channel_id, mode, version, outcome, model, input_tokens, output_tokens,
    cost, ms, prompt_hash, trace, at)
  select id, conversation_id, agent_id, channel_id, mode, 1, 'answered', 'claude-haiku-4-5', 2000, 60,
    0.002, 500 * exp(4 * random()), '', trace, at
  from said join traces on recent = (at > now() - interval '10 days') where reply;
insert into untallied (at, measure) select at, 'conversations' from customers;
insert into tallies (day, measure, kind, amount)
  select (at at time zone 'UTC')::date, measure, kind, sum(amount) from untallied group by 1, 2, 3;
truncate untallied;

-- The rest needs no trigger, and checking its references would double the time.
set session_replication_role = replica;
insert into messages (id, conversation_id, channel_id, external_id, author, text, terms, turn_id, at, received_at)
  select id, conversation_id, channel_id, case when not reply then 'wamid.' || id end,
    case when reply then 'agent' else 'person' end, text, terms, case when reply then id end, at, at
  from said cross join lateral (select text, terms from texts where number = text_number offset 0) drawn;
insert into receipts (channel_id, external_id, message_id, received_at)
  select channel_id, 'wamid.' || id, id, at from said where not reply and at > now() - interval '30 days';
insert into deliveries (id, person_id, channel_id, conversation_id, message_id, kind, part, state, external_id, created_at)
  select id, person_id, channel_id, conversation_id, id, 'reply', '{"kind": "text", "text": "Gladly."}', 'read',
    'wamid.' || md5(id::text), at
  from said where reply;
reset session_replication_role;

drop table ids, chats, texts, customers, said, traces;

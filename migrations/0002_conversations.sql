-- People, and the way of their messages.
-- The busy tables refer to neither their workspace nor their channel: every insert would lock the same row.

-- A table's own checks are parsed again for each statement that writes to it, and a domain's only once.
create domain conversation_mode as text check (value in ('customer', 'member', 'practice'));
create domain author as text check (value in ('person', 'agent', 'staff'));
create domain unanswered as text check (value in ('waiting', 'kept'));
create domain outcome as text check (value in ('answered', 'fixed', 'failed', 'dropped'));
create domain delivery_kind as text check (value in ('reply', 'teaser', 'nudge', 'notice', 'staff'));
create domain delivery_state as text check (
  value in ('queued', 'sending', 'unknown', 'accepted', 'sent', 'delivered', 'read', 'failed', 'cancelled')
);

-- One spelling of a name: lower case, no accents or vowel marks, one form of the Arabic letters that people mix up.
-- In PL/pgSQL, as a body in SQL would be planned again for each statement that writes a name.
create function folded(name text) returns text language plpgsql immutable as $$
begin
  return case when octet_length(name) = length(name) then lower(name) else translate(
    lower(regexp_replace(normalize(name, nfkd), '[\u0300-\u036f\u064b-\u065f\u0670\u0640]', '', 'g')),
    'ىیٱکة', 'يياكه') end;
end $$;

create table people (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  name text,
  folded_name text generated always as (folded(name)) stored,
  member_id uuid unique references members on delete set null,
  opted_out_at timestamptz,
  created_at timestamptz not null default now()
);
call isolate('people');

create table identities (
  workspace_id uuid not null default current_workspace(),
  kind text not null,
  value text not null,
  person_id uuid not null references people on delete cascade,
  -- The channel that vouched for it, if one did.
  channel_id uuid,
  primary key (value, kind, workspace_id)
);
create index on identities (person_id);
call isolate('identities');

-- A person as one channel reaches them.
create table recipients (
  workspace_id uuid not null default current_workspace(),
  person_id uuid not null references people on delete cascade,
  channel_id uuid not null,
  -- Null once a member's link is revoked.
  address jsonb,
  -- So that a late webhook does not bring back an old number.
  address_at timestamptz not null,
  -- By the channel's own clock. Its window runs from here.
  heard_at timestamptz not null,
  booked_until timestamptz,
  -- The channel's ID of a message that stands in for the coming reply.
  placeholder text,
  -- What the door remembers: throttles, and a member's choice of mode and matter.
  visitor jsonb not null default '{}',
  primary key (person_id, channel_id)
);
call isolate('recipients');

create table conversations (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace(),
  person_id uuid not null references people on delete cascade,
  agent_id uuid not null,
  matter_id uuid,
  mode conversation_mode not null,
  -- Who practises, as whom, and with which version.
  practice jsonb,
  -- Moves with every turn, takeover and edit. A turn commits only if it has not.
  revision integer not null default 0,
  message_count integer not null default 0,
  -- Which terms its messages may hold, for as long as their count is still the one that was sieved.
  sieve bytea,
  sieved_count integer,
  language text,
  -- When the latest replies were made, in milliseconds, for the brake on loops.
  replied_at jsonb not null default '[]',
  handoff_at timestamptz,
  handoff_reason text,
  -- When people are reminded or, once they have written, when it goes back to the agent.
  handoff_due_at timestamptz,
  handed_back_at timestamptz,
  -- The last staff reply, and the last holding reply.
  staff_at timestamptz,
  held_at timestamptz,
  assignee_id uuid references members on delete set null,
  -- Why it needs attention.
  attention text,
  heard_at timestamptz,
  read_at timestamptz,
  -- Held by the turn that is running, and renewed for as long as it does.
  lease uuid,
  leased_until timestamptz,
  crashes integer not null default 0,
  active_at timestamptz not null default now(),
  created_at timestamptz not null default now(),
  unique nulls not distinct (person_id, agent_id, mode, matter_id)
) with (fillfactor = 80);
-- Partial, so that no plan for one conversation is tempted to go through all of its workspace's.
create index conversations_listed on conversations (workspace_id, mode, active_at desc) where mode <> 'member';
create index conversations_handoff_due on conversations (handoff_due_at) where handoff_due_at is not null;
call isolate('conversations');

-- Calls that write outside, from their proposal until a reply has taken them into the transcript.
create table open_calls (
  id uuid primary key,
  workspace_id uuid not null default current_workspace(),
  conversation_id uuid not null references conversations on delete cascade,
  name text not null,
  input jsonb not null,
  state text not null check (state in ('proposed', 'running', 'done', 'failed', 'unknown')),
  result text,
  speaker text,
  at timestamptz not null
);
create index on open_calls (conversation_id);
call isolate('open_calls');

create table receipts (
  workspace_id uuid not null default current_workspace(),
  channel_id uuid not null,
  external_id text not null,
  message_id uuid,
  -- What could not be acted on when it came.
  held jsonb,
  received_at timestamptz not null,
  primary key (external_id, channel_id)
);
call isolate('receipts');

-- Receipts have no reference to cascade along.
create function delete_receipts() returns trigger language plpgsql as $$
begin
  delete from receipts where workspace_id = old.id;
  return old;
end $$;
create trigger delete_receipts before delete on workspaces for each row execute function delete_receipts();

create table messages (
  id uuid primary key,
  workspace_id uuid not null default current_workspace(),
  conversation_id uuid not null references conversations on delete cascade,
  channel_id uuid not null,
  external_id text,
  author author not null,
  text text not null,
  content jsonb not null default '{}',
  -- Its stemmed words, for recall and for the inbox's search.
  terms text[] not null,
  vector bytea,
  vector_model text,
  -- A person's message is waiting for the agent, or kept for people. Null once it is answered.
  unanswered unanswered,
  -- The tool calls behind a reply.
  steps jsonb,
  -- The documents behind its exchange, and behind every exchange in that one's context.
  sources text[] not null default '{}',
  undelivered boolean not null default false,
  turn_id uuid,
  -- Who wrote a staff message, unless it came from the WhatsApp Business app.
  member_id uuid,
  -- The transcript is in the order of (at, id). IDs rise with time.
  at timestamptz not null,
  received_at timestamptz not null
);
create index on messages (conversation_id, at, id);
-- In the transcript's order too, or a turn would look for its waiting messages among all of the conversation's.
create index messages_unanswered on messages (unanswered, conversation_id, at, id) where unanswered is not null;
call isolate('messages');

create table files (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace(),
  conversation_id uuid not null references conversations on delete cascade,
  mime_type text not null,
  name text,
  bytes bytea not null,
  -- When a member uploaded it, until a message carries it.
  unsent_since timestamptz
);
create index on files (conversation_id);
create index files_unsent on files (workspace_id) where unsent_since is not null;
call isolate('files');

-- The stable prefix of a request is the same in thousands of turns, so it is kept once.
create table prompts (
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  hash text not null,
  text text not null,
  primary key (hash, workspace_id)
);
call isolate('prompts');

create table turns (
  id uuid primary key,
  workspace_id uuid not null default current_workspace(),
  conversation_id uuid not null references conversations on delete cascade,
  agent_id uuid not null,
  channel_id uuid not null,
  mode text not null,
  -- Null for a draft.
  version integer,
  -- `dropped` is a draft that was paid for and never said.
  outcome outcome not null,
  error text,
  model text,
  input_tokens integer not null,
  output_tokens integer not null,
  cost double precision not null,
  -- From the arrival of the last message that it answers.
  ms integer not null,
  prompt_hash text not null,
  trace jsonb not null,
  at timestamptz not null
);
create index on turns (conversation_id);
create index on turns (agent_id, at);
call isolate('turns');

-- One row for each part that crosses a channel. Those still due to one recipient are a lane, sent in order of ID.
create table deliveries (
  id uuid primary key,
  workspace_id uuid not null default current_workspace(),
  person_id uuid not null references people on delete cascade,
  channel_id uuid not null,
  conversation_id uuid,
  message_id uuid,
  -- A notice is a fixed text, such as one that tells of a handoff: unlike a reply, a takeover alone does not stop it.
  kind delivery_kind not null,
  part jsonb not null,
  -- The placeholder whose place it takes.
  replaces text,
  state delivery_state not null default 'queued',
  -- When its lane should next look at it. Null once it holds up nothing.
  due_at timestamptz,
  tries integer not null default 0,
  -- How many of those tries have an unknown outcome.
  doubts integer not null default 0,
  external_id text,
  -- Tries that the channel accepted and then failed. Their late statuses count for nothing.
  failed_ids text[] not null default '{}',
  failure jsonb,
  billed_as text,
  created_at timestamptz not null
);
create index deliveries_due on deliveries (channel_id, person_id, id) where due_at is not null;
create index on deliveries (external_id) where external_id is not null;
create index on deliveries (person_id, message_id);
create index deliveries_billed on deliveries (workspace_id, created_at) where billed_as is not null;
call isolate('deliveries');

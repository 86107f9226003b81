-- The inbox: what members write to each other, the templates that they can send, and the ways into its lists.

-- Apart from messages, so that nothing which builds a prompt or a delivery can come across one.
create table notes (
  id uuid primary key,
  workspace_id uuid not null default current_workspace(),
  conversation_id uuid not null references conversations on delete cascade,
  member_id uuid references members on delete set null,
  text text not null,
  at timestamptz not null
);
create index on notes (conversation_id, at, id);
call isolate('notes');

-- A channel's approved templates, as they were when it was last asked.
create table template_lists (
  workspace_id uuid not null default current_workspace(),
  channel_id uuid primary key references channels on delete cascade,
  -- Whose templates they are, as a channel can be pointed at another account.
  account text not null,
  templates jsonb not null,
  synced_at timestamptz not null
);
call isolate('template_lists');

-- Each holds few rows, so the way of an ordinary message writes to none of them.
create index conversations_assigned on conversations (assignee_id, active_at desc) where assignee_id is not null;
create index conversations_flagged on conversations (workspace_id, active_at desc) where attention is not null;
create index conversations_held on conversations (workspace_id, active_at desc) where handoff_at is not null;

-- An edit, or a voice note's transcript, adds terms without adding a message.
create function discard_sieve() returns trigger language plpgsql as $$
begin
  update conversations set sieve = null, sieved_count = null where id = new.conversation_id;
  return null;
end $$;
create trigger discard_sieve after update of terms on messages for each row execute function discard_sieve();

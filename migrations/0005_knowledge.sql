-- What a business has written for its agents.

create table documents (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  key text not null,
  title text not null,
  category text not null,
  text text not null,
  -- Moves with the title and the text: it is what gets verified, indexed and embedded.
  edition integer not null default 1,
  enabled boolean not null,
  audience text not null check (audience in ('customers', 'members')),
  verified_by text,
  verified_at timestamptz,
  -- The model that made this edition's vectors.
  embedded_with text,
  updated_at timestamptz not null default now(),
  unique (workspace_id, key)
);
call isolate('documents');

-- Plain 32-bit floats, scored in each process, so that no extension is needed.
create table passage_vectors (
  workspace_id uuid not null default current_workspace(),
  document_id uuid not null references documents on delete cascade,
  position integer not null,
  vector bytea not null,
  primary key (document_id, position)
);
call isolate('passage_vectors');

-- A file or a page on its way to being a document, and then how that went, until it is dismissed.
create table imports (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default current_workspace() references workspaces on delete cascade,
  member_id uuid not null references members on delete cascade,
  -- The file's name, or the page's address.
  source text not null,
  mime_type text,
  bytes bytea,
  category text not null,
  audience text not null,
  -- The document that it replaces, or the one that it made.
  document_id uuid references documents on delete cascade,
  state text not null default 'reading' check (state in ('reading', 'done', 'failed')),
  progress real not null default 0,
  warnings jsonb not null,
  reason text,
  created_at timestamptz not null default now()
);
create index on imports (workspace_id, member_id);
create index on imports (document_id);
call isolate('imports');

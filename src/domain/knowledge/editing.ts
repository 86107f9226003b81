import { randomBytes } from 'node:crypto';
import { type DocumentFields, type FileDocument, MAX_DOCUMENTS, type NewDocument } from '../../contract/knowledge.ts';
import { chunks } from '../../platform/chunks.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { fold } from '../../platform/text.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';
import { countDocuments, type Document, getDocument, loadDocuments } from './documents.ts';
import type { Editor, Reader } from './readers.ts';

const ROWS_PER_STATEMENT = 500;
const KEYS_AUDITED = 20;

export async function createDocument(tx: Tx, actor: Actor, { key, ...fields }: NewDocument): Promise<Document> {
  await reviseSettings(tx);
  if (key && (await isTaken(tx, key))) throw new Refusal(`Another document has the key "${key}".`, 'conflict');
  const document = fresh(key ?? (await keyFor(tx, fields.title)), fields);
  await write(tx, [document]);
  await audit(tx, actor, 'document.added', document.key);
  return document;
}

/** With an `edition`, it refuses to overwrite a newer one. */
export async function changeDocument(
  tx: Tx,
  { actor, reader }: Editor,
  id: string,
  { edition, ...patch }: Partial<DocumentFields> & { edition?: number },
): Promise<Document> {
  await reviseSettings(tx);
  const document = amended(await getEdition(tx, reader, id, edition), patch);
  await write(tx, [document]);
  await audit(tx, actor, 'document.changed', document.key, { fields: Object.keys(patch) });
  return document;
}

/** Names the edition, so that nobody vouches for figures that they have not seen. */
export async function verifyDocument(
  tx: Tx,
  { actor, reader }: Editor,
  id: string,
  { edition, verified }: { edition: number; verified: boolean },
): Promise<Document> {
  await reviseSettings(tx);
  const document = vouchedFor(await getEdition(tx, reader, id, edition), verified ? actor : null);
  await write(tx, [document]);
  await audit(tx, actor, verified ? 'document.verified' : 'document.unverified', document.key, { edition });
  return document;
}

export async function deleteDocument(tx: Tx, { actor, reader }: Editor, id: string): Promise<void> {
  await reviseSettings(tx);
  const { key } = await getDocument(tx, reader, id);
  await tx.deleteFrom('documents').where('id', '=', id).execute();
  await audit(tx, actor, 'document.deleted', key);
  tx.signal('knowledge', id);
}

/** Writes the changes of a workspace file, by key, in a few statements however many there are. */
export async function applyDocuments(
  tx: Tx,
  actor: Actor,
  entries: FileDocument[],
  patches: Map<string, Partial<FileDocument>>,
): Promise<void> {
  if (patches.size === 0) return;
  await reviseSettings(tx);
  const keys = [...patches.keys()];
  const stored = new Map((await loadDocuments(tx, 'key', keys)).map((document) => [document.key, document]));
  const written = new Map(entries.map((entry) => [entry.key, entry]));

  const documents = [...patches].flatMap(([key, patch]) => {
    const [current, entry] = [stored.get(key), written.get(key)];
    if (entry) return asInFile(actor, entry, Object.keys(patch), current);
    return current ? amended(current, { enabled: false }) : [];
  });
  await write(tx, documents);
  await audit(tx, actor, 'documents.applied', 'knowledge', { count: keys.length, keys: keys.slice(0, KEYS_AUDITED) });
}

function asInFile(actor: Actor, entry: FileDocument, changed: string[], current?: Document): Document {
  const { key, verified, ...fields } = { ...entry, title: entry.title || entry.key };
  const voucher = verified ? actor : null;
  if (!current) return vouchedFor(fresh(key, fields), voucher);

  // The file vouches for its own words, never for those of an edit made in the console.
  const vouchesAnew = verified && changed.some((field) => ['verified', 'title', 'text'].includes(field));
  const taken = vouchesAnew ? [...changed, 'title', 'text'] : changed;
  const document = amended(
    current,
    Object.fromEntries(Object.entries(fields).filter(([field]) => taken.includes(field))),
  );
  return vouchesAnew || changed.includes('verified') ? vouchedFor(document, voucher) : document;
}

function fresh(key: string, fields: DocumentFields): Document {
  const blank = { verifiedBy: null, verifiedAt: null, embeddedWith: null };
  return { ...fields, ...blank, id: crypto.randomUUID(), key, edition: 1, updatedAt: new Date() };
}

/** New words are a new edition, which nobody has verified. */
function amended(current: Document, patch: Partial<DocumentFields>): Document {
  const document = { ...current, ...patch, updatedAt: new Date() };
  if (document.title === current.title && document.text === current.text) return document;
  return vouchedFor({ ...document, edition: current.edition + 1, embeddedWith: null }, null);
}

function vouchedFor(document: Document, actor: Actor | null): Document {
  return { ...document, verifiedBy: actor, verifiedAt: actor === null ? null : new Date() };
}

async function getEdition(tx: Tx, reader: Reader, id: string, edition: number | undefined): Promise<Document> {
  const document = await getDocument(tx, reader, id);
  if (edition === undefined || edition === document.edition) return document;
  throw new Refusal('Someone has edited this document since you opened it. Read it again first.', 'conflict');
}

/** The caller has revised the settings, which also keeps other writers out. */
async function write(tx: Tx, documents: Document[]): Promise<void> {
  for (const rows of chunks(documents, ROWS_PER_STATEMENT)) {
    const columns = Object.keys(rows[0] as Document).filter((column) => column !== 'id') as (keyof Document)[];
    await tx
      .insertInto('documents')
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .column('id')
          .doUpdateSet(({ ref }) => Object.fromEntries(columns.map((column) => [column, ref(`excluded.${column}`)]))),
      )
      .execute();
  }
  if ((await countDocuments(tx)) > MAX_DOCUMENTS) {
    throw new Refusal(`A workspace holds up to ${MAX_DOCUMENTS.toLocaleString('en')} documents. Delete some first.`);
  }
  tx.signal('knowledge');
}

async function keyFor(tx: Tx, title: string): Promise<string> {
  const plain = (fold(title).match(/[a-z0-9]+/g) ?? []).join('-').slice(0, 50);
  return plain && !(await isTaken(tx, plain)) ? plain : `${plain || 'document'}-${randomBytes(4).toString('hex')}`;
}

async function isTaken(tx: Tx, key: string): Promise<boolean> {
  return (await tx.selectFrom('documents').select('id').where('key', '=', key).execute()).length > 0;
}

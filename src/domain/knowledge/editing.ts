import { randomBytes } from 'node:crypto';
import {
  type DocumentFields,
  type FileDocument,
  MAX_DOCUMENTS,
  MAX_TEXT_MEGABYTES,
  type NewDocument,
} from '../../contract/knowledge.ts';
import { chunks } from '../../platform/chunks.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { keyFrom } from '../../platform/text.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { listMatters } from '../matters/matters.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';
import { type Document, type DocumentRow, getDocument, loadDocuments, measureDocuments } from './documents.ts';
import { type Editor, requireKeeper } from './readers.ts';

const ROWS_PER_STATEMENT = 500;
const KEYS_AUDITED = 20;

export async function createDocument(tx: Tx, editor: Editor, { key, ...fields }: NewDocument): Promise<Document> {
  requireKeeper(editor, fields.matter);
  await reviseSettings(tx);
  if (key && (await isTaken(tx, key))) throw new Refusal(`Another document has the key "${key}".`, 'conflict');
  const document = fresh(key ?? (await keyFor(tx, fields)), fields);
  await write(tx, [document]);
  await record(tx, editor, 'document.added', document);
  return document;
}

/** With an `edition`, it refuses to overwrite a newer one. */
export async function changeDocument(
  tx: Tx,
  editor: Editor,
  id: string,
  { edition, ...patch }: Partial<DocumentFields> & { edition?: number },
): Promise<Document> {
  await reviseSettings(tx);
  const document = amended(await getEdition(tx, editor, id, edition), patch);
  requireKeeper(editor, document.matter);
  await write(tx, [document]);
  await record(tx, editor, 'document.changed', document, { fields: Object.keys(patch) });
  return document;
}

/** Names the edition, so that nobody vouches for figures that they have not seen. */
export async function verifyDocument(
  tx: Tx,
  editor: Editor,
  id: string,
  { edition, verified }: { edition: number; verified: boolean },
): Promise<Document> {
  await reviseSettings(tx);
  const document = vouchedFor(await getEdition(tx, editor, id, edition), verified ? editor.actor : null);
  await write(tx, [document]);
  await record(tx, editor, verified ? 'document.verified' : 'document.unverified', document, { edition });
  return document;
}

export async function deleteDocument(tx: Tx, editor: Editor, id: string): Promise<void> {
  await reviseSettings(tx);
  const document = await getEdition(tx, editor, id, undefined);
  await tx.deleteFrom('documents').where('id', '=', id).execute();
  await record(tx, editor, 'document.deleted', document);
  tx.signal('knowledge');
}

function record(tx: Tx, { actor, matters }: Editor, action: string, { key, matter }: Document, detail = {}) {
  return audit(tx, actor, action, key, detail, matters.find((each) => each.key === matter)?.id);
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
  const general = documents.filter(({ matter }) => !matter).map(({ key }) => key);
  await audit(tx, actor, 'documents.applied', 'knowledge', {
    count: keys.length,
    keys: general.slice(0, KEYS_AUDITED),
  });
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

async function getEdition(tx: Tx, editor: Editor, id: string, edition: number | undefined): Promise<Document> {
  const document = await getDocument(tx, editor.reader, id);
  requireKeeper(editor, document.matter);
  if (edition === undefined || edition === document.edition) return document;
  throw new Refusal('Someone has edited this document since you opened it. Read it again first.', 'conflict');
}

/** The caller has revised the settings, which also keeps other writers out. */
async function write(tx: Tx, documents: Document[]): Promise<void> {
  const matters = new Map((await listMatters(tx)).map(({ key, id }) => [key, id]));
  const filed = documents.map(({ matter, ...row }) => {
    const matterId = matter === null ? null : matters.get(matter);
    if (matterId === undefined) throw new Refusal('There is no such matter.', 'not-found');
    return { ...row, matterId };
  });
  for (const rows of chunks(filed, ROWS_PER_STATEMENT)) {
    const columns = Object.keys(rows[0] as object).filter((column) => column !== 'id') as (keyof DocumentRow)[];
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
  const { count, bytes } = await measureDocuments(tx);
  if (bytes > MAX_TEXT_MEGABYTES * 1024 * 1024) {
    throw new Refusal(`A workspace's documents hold up to ${MAX_TEXT_MEGABYTES} MB of text. Delete some first.`);
  }
  if (count > MAX_DOCUMENTS) {
    throw new Refusal(`A workspace holds up to ${MAX_DOCUMENTS.toLocaleString('en')} documents. Delete some first.`);
  }
  tx.signal('knowledge');
}

/** A plain key that is found taken would tell others of a matter's document. */
async function keyFor(tx: Tx, { title, matter }: DocumentFields): Promise<string> {
  const plain = keyFrom(title);
  return plain && !matter && !(await isTaken(tx, plain))
    ? plain
    : `${plain || 'document'}-${randomBytes(4).toString('hex')}`;
}

async function isTaken(tx: Tx, key: string): Promise<boolean> {
  return (await tx.selectFrom('documents').select('id').where('key', '=', key).execute()).length > 0;
}

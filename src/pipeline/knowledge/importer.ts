import { parse } from 'node:path';
import { type DocumentText, UnreadableDocument } from '../../connectors/documents/document.ts';
import { readDocument } from '../../connectors/documents/read-document.ts';
import { readWebPage } from '../../connectors/documents/read-web-page.ts';
import type { Import } from '../../contract/api/knowledge.ts';
import { MAX_TITLE_LENGTH } from '../../contract/knowledge.ts';
import { changeDocument, createDocument } from '../../domain/knowledge/editing.ts';
import { findWaitingImport, updateImport, type WaitingImport } from '../../domain/knowledge/imports.ts';
import { editorOf } from '../../domain/knowledge/readers.ts';
import { listMatters } from '../../domain/matters/matters.ts';
import { listMembers } from '../../domain/members/members.ts';
import { reviseSettings } from '../../domain/workspaces/workspaces.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { shorten } from '../../platform/text.ts';
import type { Job } from '../../platform/worker.ts';

const MAX_TRIES = 3;
const PROGRESS_STEP = 0.05;

/** Reads a file or a page into a document, or records why it cannot be read. */
export async function runImport({ db, outbound, log }: Platform, job: Job, earlierTries: number): Promise<void> {
  const { workspaceId, id } = job;
  const update = (patch: Partial<Import>) => db.inWorkspace(workspaceId, (tx) => updateImport(tx, id, patch));
  const waiting = await db.inWorkspace(workspaceId, (tx) => findWaitingImport(tx, id));
  if (!waiting) return;

  let reported = 0;
  function onProgress(progress: number): void {
    if (progress - reported < PROGRESS_STEP) return;
    reported = progress;
    update({ progress }).catch((err) => log.warn({ err }, "could not record an import's progress"));
  }

  try {
    if (earlierTries >= MAX_TRIES) throw new Refusal("Reading it keeps failing. The server's log has the cause.");
    const { source, bytes, mimeType } = waiting;
    const read = bytes
      ? await readDocument({ bytes, name: source, mimeType: mimeType ?? undefined }, { onProgress })
      : await readWebPage(source, outbound);
    await db.inWorkspace(workspaceId, (tx) => store(tx, waiting, read));
  } catch (error) {
    if (!(error instanceof UnreadableDocument || error instanceof Refusal)) throw error;
    await update({ state: 'failed', reason: error.message });
  }
}

async function store(tx: Tx, waiting: WaitingImport, { text, title, warnings }: DocumentText): Promise<void> {
  const { id, memberId, source, bytes, category, audience, matter, restricted, documentId } = waiting;
  // Other writers wait from here, so a second worker cannot make a second document.
  await reviseSettings(tx);
  if (!(await updateImport(tx, id, { progress: 1 }))) return;
  const member = (await listMembers(tx)).find((each) => each.enabled && each.id === memberId);
  if (!member) throw new Refusal('Whoever started it is no longer a member.');
  const editor = editorOf(await listMatters(tx), member);
  const name = shorten(title ?? (bytes ? parse(source).name : source), MAX_TITLE_LENGTH);
  const document = documentId
    ? await changeDocument(tx, editor, documentId, { text })
    : await createDocument(tx, editor, { title: name, text, category, audience, matter, restricted, enabled: true });
  await updateImport(tx, id, { state: 'done', warnings, documentId: document.id });
}

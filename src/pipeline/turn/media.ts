import { setTimeout as sleep } from 'node:timers/promises';
import { readDocument } from '../../connectors/documents/read-document.ts';
import { transcribe } from '../../connectors/models/transcription.ts';
import type { Attachment } from '../../contract/message.ts';
import { attachmentsOf, setAttachments } from '../../domain/files/attachments.ts';
import { getFile, MAX_FILE_BYTES, storeFile } from '../../domain/files/files.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Platform } from '../../platform/platform.ts';
import { shorten } from '../../platform/text.ts';
import type { Handler } from '../../platform/worker.ts';
import type { LiveChannel, Setup, Setups } from '../setup.ts';
import type { Situation } from './situation.ts';

const WAIT_FOR_FILES_MS = 20 * SECOND;
const LONGEST_TEXT = 12_000;
const RETRY_MS = 500;

/** Whether a turn should hold back for a file that is still being fetched or read. */
export function awaitsFiles({ waiting }: Situation, now: number): boolean {
  return waiting.some(
    ({ content, receivedAt }) =>
      now < receivedAt + WAIT_FOR_FILES_MS && content.attachments?.some((file) => !file.opened),
  );
}

/** The job that keeps a copy of a message's files, whose links soon expire, and turns them into text where it can. */
export function mediaOpener({ db, outbound }: Platform, setups: Setups): Handler {
  async function textOf({ workspace, connections }: Setup, file: Attachment, bytes: Uint8Array) {
    const { kind, mimeType, name = '' } = file;
    if (kind === 'document') return (await readDocument({ bytes, name, mimeType })).text;
    const connection = connections.get(workspace.transcription);
    if (kind !== 'voice' && kind !== 'audio') return undefined;
    if (!connection) throw new Error('No transcription connection is set.');
    return transcribe(connection, outbound, { bytes, mimeType });
  }

  return async ({ workspaceId, id }) => {
    const message = await db.inWorkspace(workspaceId, (tx) => attachmentsOf(tx, id));
    if (!message) return;
    const { conversationId, attachments } = message;
    const setup = await setups.get(workspaceId);
    const channel = setup.channels.get(message.channelId) as LiveChannel;

    async function bytesOf(file: Attachment): Promise<Uint8Array | undefined> {
      const { fileId, mimeType, name = null } = file;
      if (fileId) return (await db.inWorkspace(workspaceId, (tx) => getFile(tx, fileId)))?.bytes;
      const fetch = () => channel.fetchMedia(file, MAX_FILE_BYTES);
      const bytes = await fetch()
        .catch(() => sleep(RETRY_MS).then(fetch))
        .catch(noteProblem(file));
      if (!bytes) return undefined;
      await db.inWorkspace(workspaceId, async (tx) => {
        file.fileId = await storeFile(tx, { conversationId, mimeType, name, bytes });
        await setAttachments(tx, id, attachments);
      });
      return bytes;
    }

    for (const file of attachments.filter(({ opened }) => !opened)) {
      const bytes = await bytesOf(file);
      const text = bytes && (await textOf(setup, file, bytes).catch(noteProblem(file)));
      Object.assign(file, { opened: true, text: text ? shorten(text, LONGEST_TEXT) : undefined });
    }
    await db.inWorkspace(workspaceId, (tx) => setAttachments(tx, id, attachments));
  };
}

const noteProblem = (file: Attachment) => (error: Error) => {
  file.problem = error.message;
  return undefined;
};

const IMAGE_TYPES = /^image\/(jpeg|png|gif|webp)$/;
const MOST_IMAGES = 5;
/** A follow-up may still be about the picture; after that it is not worth its tokens. */
const IMAGE_HISTORY = 4;
const MAX_IMAGE_BYTES = 5 * 1024 * 1024;

/** The bytes of the latest images, by file ID. */
export async function recentImages({ db }: Platform, { setup, history, waiting }: Situation) {
  const images = new Map<string, Uint8Array>();
  const files = [...history.slice(-IMAGE_HISTORY), ...waiting].flatMap(({ content }) => content.attachments ?? []);
  const ids = files.flatMap(({ fileId, mimeType }) => (fileId && IMAGE_TYPES.test(mimeType) ? [fileId] : []));
  for (const id of ids.slice(-MOST_IMAGES)) {
    const file = await db.inWorkspace(setup.workspace.id, (tx) => getFile(tx, id));
    if (file && file.bytes.length <= MAX_IMAGE_BYTES) images.set(id, file.bytes);
  }
  return images;
}

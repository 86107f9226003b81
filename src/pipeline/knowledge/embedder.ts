import { embeddingModelOf, embedTexts } from '../../connectors/models/embeddings.ts';
import { ModelError } from '../../connectors/models/model.ts';
import type { ModelSettings } from '../../contract/model.ts';
import { raiseAlert, resolveAlert } from '../../domain/alerts/alerts.ts';
import { loadDocuments } from '../../domain/knowledge/documents.ts';
import { findUnembedded, saveVectors } from '../../domain/knowledge/vectors.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Platform } from '../../platform/platform.ts';
import { splitIntoPassages } from '../../platform/search/passages.ts';
import type { Setup } from '../setup.ts';

/** Someone is waiting for a reply, and words alone find most passages. */
const DEADLINE_MS = 1.5 * SECOND;
const COOL_OFF_MS = 30 * SECOND;
/** A job stops at the first document that takes it past this many passages, so that little is lost when it fails. */
const PASSAGES_PER_JOB = 256;

/** Each rests by itself: a service that is slow over documents may still be quick over a question. */
type Use = 'queries' | 'documents';

export interface Embedder {
  /** For someone who waits. Undefined with no embeddings connection, or while it is down. */
  embed(setup: Setup, texts: string[]): Promise<{ model: string; vectors: Float32Array[] } | undefined>;
  /** Makes and stores the vectors of some of the documents that lack them. */
  embedDocuments(setup: Setup): Promise<void>;
}

function connectionOf({ workspace, connections }: Setup): ModelSettings | undefined {
  return connections.get(workspace.embeddings);
}

export function embeddingModelIn(setup: Setup): string | undefined {
  const settings = connectionOf(setup);
  return settings && embeddingModelOf(settings);
}

export function createEmbedder({ db, outbound, clock, log }: Platform): Embedder {
  // By the settings themselves, so that a connection that has been mended is tried at once.
  const restingUntil = {
    queries: new WeakMap<ModelSettings, number>(),
    documents: new WeakMap<ModelSettings, number>(),
  };
  const rests = (use: Use, settings: ModelSettings) => clock.now() < (restingUntil[use].get(settings) ?? 0);
  const rest = (use: Use, settings: ModelSettings) => restingUntil[use].set(settings, clock.now() + COOL_OFF_MS);

  return {
    async embed(setup, texts) {
      const settings = connectionOf(setup);
      if (!settings || rests('queries', settings)) return undefined;
      try {
        const hurried = { ...settings, timeoutMs: Math.min(settings.timeoutMs, DEADLINE_MS) };
        return { model: embeddingModelOf(settings), vectors: await embedTexts(hurried, outbound, texts) };
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        if (error.kind !== 'overflow') rest('queries', settings);
        // Not its message, in which a service may quote what it was sent.
        log.warn({ workspaceId: setup.workspace.id, kind: error.kind }, 'no embeddings: searching by words alone');
        return undefined;
      }
    },

    async embedDocuments(setup) {
      const { id: workspaceId, embeddings: subject = '' } = setup.workspace;
      const settings = connectionOf(setup);
      if (!settings || rests('documents', settings)) return;
      const model = embeddingModelOf(settings);
      const documents = await db.inWorkspace(workspaceId, async (tx) =>
        loadDocuments(tx, 'id', await findUnembedded(tx, model, PASSAGES_PER_JOB)),
      );
      const texts: string[] = [];
      const spans = [];
      for (const { id, edition, title, text } of documents) {
        if (texts.length >= PASSAGES_PER_JOB) break;
        const start = texts.length;
        for (const passage of splitIntoPassages(text)) texts.push(`${title}\n${passage}`);
        spans.push({ id, edition, start, end: texts.length });
      }
      if (spans.length === 0) return;

      try {
        const vectors = await embedTexts(settings, outbound, texts);
        const embedded = spans.map(({ start, end, ...span }) => ({ ...span, vectors: vectors.slice(start, end) }));
        await db.inWorkspace(workspaceId, async (tx) => {
          await saveVectors(tx, model, embedded);
          await resolveAlert(tx, 'model-failing', subject);
        });
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        rest('documents', settings);
        // Not the error's message, which may quote a document.
        const text = `"${subject}" makes no embeddings, so new documents are found by their words alone. Test it in Settings.`;
        await db.inWorkspace(workspaceId, (tx) => raiseAlert(tx, { kind: 'model-failing', subject, text }));
      }
    },
  };
}

import type { DocumentFilter } from '../../contract/api/knowledge.ts';
import type { Passage } from '../../contract/knowledge.ts';
import type { Reader } from '../../domain/knowledge/readers.ts';
import { listWorkspaceIds } from '../../domain/workspaces/directory.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Platform } from '../../platform/platform.ts';
import { type Repeating, repeating } from '../../platform/repeating.ts';
import { meaningOf } from '../../platform/search/query.ts';
import type { Setup, Setups } from '../setup.ts';
import { browse } from './catalogue.ts';
import { createEmbedder, type Embedder, embeddingModelIn } from './embedder.ts';
import { runImport } from './importer.ts';
import { type Found, Shelf, type Shelved } from './shelf.ts';

interface Query {
  text: string;
  /** The person's earlier words, for a short follow-up. */
  context?: string;
}

export interface Knowledge extends Pick<Embedder, 'embed'> {
  /** What the agent is given for a query: relevant passages only, best first, within the size budget. */
  retrieve(setup: Setup, reader: Reader, query: Query): Promise<Passage[]>;
  /** The best matches, however weak. */
  search(setup: Setup, reader: Reader, query: Query, limit: number): Promise<Found[]>;
  browse(setup: Setup, reader: Reader, filter: DocumentFilter): Promise<Shelved[]>;
  start(): void;
  stop(): Promise<void>;
}

/** The size budget: about 1,200 tokens of English. */
const MAX_PASSAGES = 5;
const MAX_CHARACTERS = 5000;
const CANDIDATES = 10;
const JOBS = { total: 8, perWorkspace: 3 };
const RETRY_MS = 30 * SECOND;

export function openKnowledge(platform: Platform, setups: Setups): Knowledge {
  const { db, queue, log } = platform;
  const embedder = createEmbedder(platform);
  const shelves = new Map<string, Shelf>();
  /** Workspaces that have changed, or whose documents lack vectors. */
  const untended = new Set<string>();
  let tending: Repeating | undefined;
  let stopped = false;

  async function shelfOf(setup: Setup): Promise<Shelf> {
    const { id, revision } = setup.workspace;
    const shelf = shelves.get(id) ?? new Shelf(db, id);
    shelves.set(id, shelf);
    await shelf.reach(revision, embeddingModelIn(setup));
    return shelf;
  }

  async function search(setup: Setup, reader: Reader, query: Query, limit: number): Promise<Found[]> {
    const shelf = await shelfOf(setup);
    const meaning = shelf.vectors.present > 0 && meaningOf(query.text, query.context ?? '');
    const embedded = meaning ? await embedder.embed(setup, [meaning]) : undefined;
    return shelf.search(reader, { ...query, vector: embedded?.vectors[0], limit });
  }

  /** Indexes ahead of the next turn, so that it need not wait, and asks for the vectors that are missing. */
  async function tend(): Promise<void> {
    const existing = untended.size > 0 ? await listWorkspaceIds(db.shared) : [];
    for (const workspaceId of [...untended]) {
      if (stopped) return;
      untended.delete(workspaceId);
      if (!existing.includes(workspaceId)) continue;
      const shelf = await shelfOf(await setups.get(workspaceId));
      if (shelf.vectors.lacking === 0) continue;
      untended.add(workspaceId);
      await db.transaction((tx) => queue.add(tx, 'knowledge', [{ workspaceId, id: workspaceId }]));
    }
  }

  return {
    search,
    embed: embedder.embed,
    browse: async (setup, reader, filter) => browse(await shelfOf(setup), reader, filter),
    async retrieve(setup, reader, query) {
      return withinBudget((await search(setup, reader, query, CANDIDATES)).filter(({ relevant }) => relevant));
    },
    start() {
      let everyone = true;
      tending = repeating(
        RETRY_MS,
        (err) => log.error({ err }, 'could not index documents'),
        async () => {
          if (everyone) for (const workspaceId of await listWorkspaceIds(db.shared)) untended.add(workspaceId);
          everyone = false;
          await tend();
        },
      );
      db.signals.subscribe(({ topic, workspaceId }) => {
        if (topic !== 'settings' || !workspaceId) return;
        untended.add(workspaceId);
        tending?.wake();
      });
      tending.wake();
      // A job's ID is that of an import, or of a workspace whose documents lack vectors.
      queue.work('knowledge', JOBS, async (job, earlierTries) => {
        if (job.id === job.workspaceId) await embedder.embedDocuments(await setups.get(job.workspaceId));
        else await runImport(platform, job, earlierTries);
      });
    },
    async stop() {
      stopped = true;
      await tending?.stop();
    },
  };
}

function withinBudget(found: Found[]): Passage[] {
  const passages: Passage[] = [];
  let room = MAX_CHARACTERS;
  for (const { document, text } of found) {
    if (text.length > room || passages.length === MAX_PASSAGES) break;
    passages.push({ document, text });
    room -= text.length;
  }
  return passages;
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { Section, Server } from '../support/bench.ts';
import { createProse } from '../support/prose.ts';
import { shown } from '../support/table.ts';
import { percentile, sample, timed, times } from '../support/timing.ts';

const SECTIONS_EACH = 100;

async function imported(server: Server, documents: string[]): Promise<void> {
  for (const [index, text] of documents.entries()) await server.call(`/knowledge/imports/file?name=${index}.md`, text);
  for (;;) {
    const { imports } = await server.call('/knowledge/imports');
    const failed = imports.find(({ reason }) => reason);
    if (failed) throw new Error(failed.reason);
    if (imports.every(({ state }) => state === 'done')) return;
    await sleep(50);
  }
}

/** Importing Markdown files, and searching them, through the API. */
export const knowledge: Section = async ({ install }, report) => {
  const { write } = createProse();
  for (const count of [2, 20]) {
    const server = await (await install()).serve();
    const column = `${count} files, ${shown(count * SECTIONS_EACH * 100)} words`;
    const documents = times(count, (i) =>
      times(SECTIONS_EACH, () => `## ${write(i, 3)}\n\n${write(i, 97)}`).join('\n\n'),
    );
    const search = (run = 0) => server.call('/knowledge/search', JSON.stringify({ query: write(run, 8) }));

    report('Importing, ms', column, await timed(() => imported(server, documents)));
    report('The first search, ms', column, await timed(search));
    report('A search, p95 ms', column, percentile(await sample(100, search), 95));
    report(
      'The list of documents, p95 ms',
      column,
      percentile(await sample(20, () => server.call('/knowledge/documents')), 95),
    );
    await server.stop();
  }
};

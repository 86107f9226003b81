import type { Section, Server } from '../support/bench.ts';
import { atEachSize, columnOf } from '../support/history.ts';
import { cpuMs, percentile, sample, timed } from '../support/timing.ts';

const RUNS = 20;
/** A slow request is run less often, so its p95 is its worst. */
const MOST_MS = 2000;
/** These stream, ask an outside service, or need more to go on. */
const NOT_LISTS = /\/(changes|export|crm\/users|templates|comparison)$/;
const FILTERED = [
  ...['mine', 'attention', 'people', 'unread'].map((filter) => `/conversations?filter=${filter}`),
  '/conversations?channel=sales',
  '/conversations?channel=unused',
  '/leads?temperature=hot',
  '/overview?days=366',
];
const SEARCHES = {
  'A common word': '/conversations?words=villas',
  'A word in one message of 1,000': '/conversations?words=word7',
  'A word that nobody wrote': '/conversations?words=zeppelin',
  'A phone number': '/conversations?person=050 000 1234',
  'A common name': '/conversations?person=jose',
  'A rare name': '/conversations?person=احمد 4000',
  'A lead, by name': '/leads?search=lead 4005',
};

export async function timeRequest(server: Server, path: string) {
  const runs = Math.min(RUNS, Math.ceil(MOST_MS / (await timed(() => server.call(path)))) + 2);
  const before = cpuMs(server.pids);
  const durations = await sample(runs, () => server.call(path));
  return { p95: percentile(durations, 95), cpu: (cpuMs(server.pids) - before) / runs };
}

/** Taken from the server's own OpenAPI document, so that a new list is timed without being added here. */
async function listsOf(server: Server): Promise<string[]> {
  const document: any = await (await fetch(`${server.url}/api/v1/openapi.json`)).json();
  return Object.keys(document.paths)
    .filter((path) => document.paths[path].get && !NOT_LISTS.test(path))
    .flatMap((path) => path.replace('{agent}', 'desk').match(/(?<=\{slug\})\/[^{]+$/) ?? []);
}

const timeEach =
  (pathsOf: (server: Server) => Promise<string[][]>): Section =>
  (bench, report) =>
    atEachSize(bench, async (server, messages) => {
      for (const [name, path] of await pathsOf(server)) {
        const { p95, cpu } = await timeRequest(server, path!);
        report(name!, `${columnOf(messages)}, p95 ms`, p95);
        report(name!, `${columnOf(messages)}, CPU ms`, cpu);
      }
    });

export const lists = timeEach(async (server) =>
  [...(await listsOf(server)), ...FILTERED].sort().map((path) => [path, path]),
);
export const search = timeEach(async () => Object.entries(SEARCHES));

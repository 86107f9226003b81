import type { Section, Server } from '../support/bench.ts';
import { atEachSize, columnOf } from '../support/history.ts';
import { createProse } from '../support/prose.ts';
import type { Report } from '../support/table.ts';
import { cpuMs, percentile, sample, timed } from '../support/timing.ts';

const RUNS = 20;
/** A slow request is run less often, so its p95 is its worst. */
const MOST_MS = 2000;
/** These stream, download, ask an outside service, or need more to go on. */
const NOT_LISTS = /\/(changes|export|crm\/users|templates|comparison)$/;
/** The lists that grow with the history. One that starts with "Staff" is asked by a member who may not see all. */
const GROWING = [
  '/inbox',
  '/conversations',
  ...['mine', 'attention', 'people', 'unread', 'practice'].map((filter) => `/conversations?filter=${filter}`),
  '/conversations?channel=sales',
  '/conversations?channel=unused',
  '/conversations?agent=unused',
  '/leads',
  '/leads?temperature=hot',
  '/leads?sync=failed',
  '/leads/summary',
  '/applications',
  ...['/inbox', '/conversations', '/leads', '/leads/summary', '/applications'].map((path) => `Staff: ${path}`),
  '/overview',
  '/overview?days=366',
  '/alerts?state=over',
  '/audit-log',
  '/audit-log?area=access',
  ...['turns', 'activity', 'activity/versions', 'checklist', 'gate'].map((part) => `/agents/desk/${part}`),
  '/agents/unused/turns',
  '/agents/unused/gate',
];

export async function timeRequest(server: Server, request: string) {
  const path = request.slice(request.indexOf('/'));
  const call = () => server.call(path, undefined, request.startsWith('Staff') ? 'staff' : 'owner');
  const runs = Math.min(RUNS, Math.ceil(MOST_MS / (await timed(call))) + 2);
  const before = cpuMs(server.pids);
  const durations = await sample(runs, call);
  return { p95: percentile(durations, 95), cpu: (cpuMs(server.pids) - before) / runs };
}

function show(report: Report, row: string, messages: number, { p95, cpu }: { p95: number; cpu: number }) {
  report(row, `${columnOf(messages)}, p95 ms`, p95);
  report(row, `${columnOf(messages)}, CPU ms`, cpu);
}

/** Taken from the server's own OpenAPI document, so that a new list is timed without being added here. */
async function listsOf(server: Server): Promise<string[]> {
  const document: any = await (await fetch(`${server.url}/api/v1/openapi.json`)).json();
  return Object.keys(document.paths)
    .filter((path) => document.paths[path].get && !NOT_LISTS.test(path))
    .flatMap((path) => path.replace('{agent}', 'desk').match(/(?<=\{slug\})\/[^{]+$/) ?? []);
}

export const lists: Section = (bench, report) =>
  atEachSize(bench, async (server, messages) => {
    for (const request of GROWING) show(report, `\`${request}\``, messages, await timeRequest(server, request));
    const others = (await listsOf(server)).filter((path) => !GROWING.includes(path));
    let slowest = { p95: 0, cpu: 0 };
    for (const path of others) {
      const time = await timeRequest(server, path);
      if (time.p95 > slowest.p95) slowest = time;
    }
    show(report, `The slowest of the other ${others.length}`, messages, slowest);
  });

export const search: Section = (bench, report) => {
  const { word } = createProse();
  const searches = {
    'A common word': `/conversations?words=${word(0, 12)}`,
    'A common Arabic word': `/conversations?words=${word(1, 12)}`,
    'The 2,000th most common word': `/conversations?words=${word(0, 2000)}`,
    'A rare word, the 25,000th': `/conversations?words=${word(0, 25_000)}`,
    'A rare Arabic word': `/conversations?words=${word(1, 25_000)}`,
    'Two words that seldom meet': `/conversations?words=${word(0, 400)} ${word(0, 500)}`,
    'A word that nobody wrote': '/conversations?words=zeppelin',
    'The same, for staff': 'Staff: /conversations?words=zeppelin',
    'A phone number': '/conversations?person=050 000 1234',
    'A common name': '/conversations?person=jose',
    'A rare name': `/conversations?person=احمد ${word(1, 115)}`,
    'A name that nobody has': '/conversations?person=zeppelin',
    'A lead, by number': '/leads?search=050 000 1235',
    'A lead that does not exist': '/leads?search=zeppelin',
    'The count of leads for a name': '/leads/summary?search=jose',
    'The audit log, with no match': '/audit-log?search=zeppelin',
  };
  return atEachSize(bench, async (server, messages) => {
    for (const [name, request] of Object.entries(searches)) {
      show(report, name, messages, await timeRequest(server, request));
    }
  });
};

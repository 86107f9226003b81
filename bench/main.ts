// npm run bench -- [section…] [--embedded] [--minutes N]. docs/performance.md says what each section measures.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { withTeardown } from '../test/support/teardown.ts';
import { backup } from './sections/backup.ts';
import { consoleLoad } from './sections/console.ts';
import { conversation } from './sections/conversation.ts';
import { evals } from './sections/evals.ts';
import { figures } from './sections/figures.ts';
import { firm } from './sections/firm.ts';
import { followUps } from './sections/follow-ups.ts';
import { knowledge } from './sections/knowledge.ts';
import { lists, search } from './sections/lists.ts';
import { neighbours } from './sections/neighbours.ts';
import { passages } from './sections/passages.ts';
import { soak } from './sections/soak.ts';
import { startUp } from './sections/start-up.ts';
import { stored, turns } from './sections/turns.ts';
import { webhooks } from './sections/webhooks.ts';
import { openBench, type Section } from './support/bench.ts';
import { createTable } from './support/table.ts';

// Those that add to the stored history come after those that only read it.
const USUAL: Record<string, Section> = {
  turns,
  webhooks,
  neighbours,
  knowledge,
  passages,
  figures,
  evals,
  firm,
  lists,
  search,
  'follow-ups': followUps,
  console: consoleLoad,
  'start-up': startUp,
  conversation,
  stored,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { embedded: { type: 'boolean' }, minutes: { type: 'string', default: '10' } },
});
if (!(Number(values.minutes) > 0)) {
  console.error('--minutes is how long the soak runs, such as 10 or 0.5.');
  process.exit(1);
}
const SECTIONS: Record<string, Section> = { ...USUAL, backup, soak: soak(Number(values.minutes)) };
const unknown = positionals.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) {
  console.error(`There is no section "${unknown}". Choose from: ${Object.keys(SECTIONS).join(', ')}.`);
  process.exit(1);
}

const database = values.embedded ? 'embedded' : 'PostgreSQL';
console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, ${database} database`);
await withTeardown(async (defer) => {
  const bench = await openBench(database, defer);
  for (const name of positionals.length > 0 ? positionals : Object.keys(USUAL)) {
    console.log(`\n## ${name} (at ${process.uptime().toFixed(0)} s)\n`);
    const table = createTable();
    await SECTIONS[name]!(bench, table.set);
    console.log(table.markdown());
  }
});

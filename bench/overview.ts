// Stores a million turns over 90 days, and times the overview and the review of the budget.
// Run: npx tsx bench/overview.ts [turns]. Set TEST_DATABASE_URL to use PostgreSQL in place of the embedded database.
import { setTimeout as sleep } from 'node:timers/promises';
import { getOverview } from '../src/domain/overview/overview.ts';
import { reviewBudget } from '../src/domain/spend/budget.ts';
import type { Tx } from '../src/platform/database/database.ts';
import { startFoyer } from '../test/support/in-process.ts';
import { newPhone } from '../test/support/workspace.ts';

const TURNS = Number(process.argv[2] ?? 1_000_000);
const BATCH = 20_000;
const RUNS = 20;

const foyer = await startFoyer();
const desk = await foyer.workspace({ monthlyBudget: 1_000_000 });
await desk.say(newPhone(), 'Hello');
while (desk.number.sends.length === 0) await sleep(50);
const [first] = await desk.column('select id from turns');

for (let stored = 0; stored < TURNS; stored += BATCH) {
  await desk.rows(
    `insert into turns (id, conversation_id, agent_id, channel_id, mode, outcome, input_tokens, output_tokens, cost, ms,
        prompt_hash, trace, at)
      select gen_random_uuid(), conversation_id, agent_id, channel_id, mode, outcome, 0, 0, 0.002,
        500 * exp(4 * random()), prompt_hash, '{}', at - n::float8 / $4 * interval '90 days'
      from turns, generate_series($2::int, $3::int) n where id = $1`,
    first,
    stored + 1,
    Math.min(stored + BATCH, TURNS),
    TURNS,
  );
}

async function time(name: string, work: (tx: Tx) => Promise<unknown>): Promise<void> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await foyer.services.db.inWorkspace(desk.id, work);
    times.push(performance.now() - start);
  }
  console.log(`${name}: median ${times.sort((a, b) => a - b)[RUNS / 2]?.toFixed(1)} ms`);
}

const { total } = await foyer.services.db.inWorkspace(desk.id, (tx) => getOverview(tx, 92, Date.now()));
console.log(`${total.replies} replies counted`);
await time('Overview of 90 days', (tx) => getOverview(tx, 90, Date.now()));
await time('Review of the budget', (tx) => reviewBudget(tx, Date.now()));
await foyer.close();

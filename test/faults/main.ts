// The fault run: npm run test:faults -- [--rounds 4] [--seed 1]
// The seed fixes the draws. Which request meets which of them still depends on timing.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { seededRandom } from '../support/random.ts';
import { withTeardown } from '../support/teardown.ts';
import { blowsTo } from './blows.ts';
import { type Fleet, startFleet } from './fleet.ts';
import { judge } from './promises.ts';
import { startTraffic } from './traffic.ts';
import { startWorld } from './world.ts';

/** A send that was cut off holds its lane for 45 s, and the next in that lane may meet the same. */
const SETTLE_MS = 120_000;
const UNFINISHED = `select 'message' as kind, conversation_id, unanswered as state from foyer.messages where unanswered = 'waiting'
  union all select 'delivery', conversation_id, state from foyer.deliveries where due_at is not null`;

const { values } = parseArgs({
  options: { rounds: { type: 'string', default: '4' }, seed: { type: 'string', default: '1' } },
});
const [rounds, seed] = [Number(values.rounds), Number(values.seed)];
if (![rounds, seed].every((value) => Number.isInteger(value) && value > 0)) {
  throw new Error('--rounds and --seed take a whole number above zero.');
}
const say = (text: string) => console.log(`${process.uptime().toFixed(0).padStart(4)} s  ${text}`);

async function settle(fleet: Fleet) {
  const deadline = Date.now() + SETTLE_MS;
  for (;;) {
    const unfinished = await fleet.rows(UNFINISHED);
    if (unfinished.length === 0 || Date.now() > deadline) return unfinished;
    await sleep(500);
  }
}

const { breaches, tally } = await withTeardown(async (defer) => {
  const random = seededRandom(seed);
  const world = await startWorld(seededRandom(seed + 1), defer);
  const fleet = await startFleet(world.file, defer);
  const traffic = startTraffic(world, fleet, seededRandom(seed + 2));
  defer(traffic.close);
  const blows = blowsTo(fleet, world, random);

  for (let round = 0; round < rounds; round++) {
    const left = Object.entries(blows.round);
    while (left.length > 0) {
      const [name, strike] = left.splice(left.indexOf(random.pick(left)), 1)[0]!;
      await sleep(random.between(2000, 4000));
      say(name);
      await strike();
    }
  }

  say('freeze a process until the others have finished its work');
  world.calm = true;
  const thaw = await blows.freeze();
  await Promise.race([traffic.stopWriting(), sleep(SETTLE_MS, undefined, { ref: false })]);
  const unfinished = await settle(fleet);
  say('thaw it');
  thaw();
  await sleep(3000);
  await settle(fleet);

  const verdict = await judge(world, fleet, traffic, blows);
  return { ...verdict, breaches: { 'a frozen process holds nothing up for good': unfinished, ...verdict.breaches } };
});

console.table(tally);
for (const [promise, found] of Object.entries(breaches)) {
  console.log(found.length === 0 ? `kept    ${promise}` : `BROKEN  ${promise} (${found.length})`);
  for (const breach of found.slice(0, 5)) console.log(`        ${JSON.stringify(breach)}`);
  if (found.length > 0) process.exitCode = 1;
}

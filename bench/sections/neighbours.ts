import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { type Section, workspace } from '../support/bench.ts';
import { converse } from '../support/load.ts';
import { percentile, sample, times } from '../support/timing.ts';
import type { Line } from '../support/world.ts';

const ASKED = 20;
const MOST_MS = 4000;
const SETTLE_MS = 3000;

/** How long a quiet workspace's customer waits for a reply while another workspace is in trouble. */
export const neighbours: Section = async ({ world, install, database }, report) => {
  const workspaces = [
    workspace(world, 'quiet'),
    workspace(world, 'busy'),
    workspace(world, 'slow', { thinkMs: 25_000 }),
    workspace(world, 'throttled', { sendsPerSecond: 1 }),
  ];

  for (const [column, scale] of Object.entries({ 'Usual, p95 ms': 1, 'Ten times, p95 ms': 10 })) {
    const server = await (await install(database, workspaces)).serve();
    const [quiet, busy, slow, throttled] = workspaces.map(({ number }) => ({ url: server.url, number }));
    const askQuiet = () => sample(ASKED, () => world.ask(quiet!, world.newPhone()), MOST_MS);
    const measure = async (row: string) => report(row, column, percentile(await askQuiet(), 95));
    const pileUp = (line: Line) => pLimit(32).map(times(100 * scale, world.newPhone), (to) => world.say(line, to));

    await askQuiet();
    await measure('Alone');

    const load = converse(world, busy!, 32 * scale);
    await measure('While 32 (320) customers connect, all at once');
    await sleep(SETTLE_MS);
    await measure('Beside them, as they write without a pause');
    await load.stop();

    await pileUp(slow!);
    await measure('Beside 100 (1,000) turns that wait for a slow model');
    await pileUp(throttled!);
    await measure('Beside those, and 100 (1,000) replies on a throttled number');
    await server.kill();
  }
};

import { expect, test } from 'vitest';
import { runKeyed } from '../../src/platform/keyed.ts';
import { gate } from '../support/gate.ts';

test('a head start for a busy key goes to its next go, however often the key is woken meanwhile', async () => {
  const [busy, given] = [gate(), [] as unknown[]];
  const keyed = runKeyed<string, string>(String, expect.unreachable, async (_, headStart) => {
    given.push(headStart);
    await busy.passed;
    return given.length < 3 ? 'more' : 'done';
  });
  keyed.wake('key');
  keyed.wake('key', 'begun');
  keyed.wake('key');
  busy.open();
  await keyed.stop();
  expect(given).toEqual([undefined, 'begun', undefined]);
});

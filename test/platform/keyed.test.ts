import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { runKeyed } from '../../src/platform/keyed.ts';

test('stopping waits for an adopted go, and for what it leaves to do', async () => {
  const finished: string[] = [];
  const keyed = runKeyed<string>(String, expect.unreachable, async (item) => {
    finished.push(await sleep(5, item));
    return 'done';
  });
  keyed.adopt('long reply', sleep(5, 'more'));
  keyed.adopt('short reply', sleep(5, 'done'));
  await keyed.stop();
  expect(finished).toEqual(['long reply']);
});

test('a key that is woken during an adopted go has its own go only afterwards', async () => {
  const order: string[] = [];
  async function note(go: string) {
    order.push(go);
    return 'done' as const;
  }
  const keyed = runKeyed<string>(String, expect.unreachable, () => note('woken'));
  keyed.adopt('key', sleep(5, 'adopted').then(note));
  keyed.wake('key');
  await keyed.stop();
  expect(order).toEqual(['adopted', 'woken']);
});

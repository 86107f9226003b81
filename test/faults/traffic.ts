import { setTimeout as sleep } from 'node:timers/promises';
import type { Random } from '../support/random.ts';
import type { Fleet } from './fleet.ts';
import type { World } from './world.ts';

export type Traffic = ReturnType<typeof startTraffic>;

const CUSTOMERS_AT_ONCE = 30;
const MESSAGES_EACH = 6;
const PATIENCE_MS = 3000;

/** Customers who write without waiting for replies, and Meta, which posts each webhook until it gets a 200. */
export function startTraffic(world: World, fleet: Fleet, random: Random) {
  const { number } = world;
  /** Each customer's acknowledged messages, in the order in which they wrote them. */
  const written = new Map<string, string[]>();
  /** When Foyer first acknowledged a status for a delivery. */
  const statusAt = new Map<string | undefined, number>();
  let [writing, posting] = [true, true];

  async function post(envelope: object) {
    while (posting) {
      const attempt = number.post(random.pick([...fleet.serving]).url, envelope).catch(() => 'broken');
      if ((await Promise.race([attempt, sleep(PATIENCE_MS)])) === 200) break;
      await sleep(random.between(200, 1000));
    }
  }

  /** Some arrive twice: at once, perhaps at two processes, or later. */
  function postAndRepeat(envelope: object) {
    if (random.chance(0.2)) sleep(random.pick([0, 2000])).then(() => post(envelope));
    return post(envelope);
  }

  // Statuses can be hours late, so for some confirmed sends none comes.
  world.onAccepted = async (send) => {
    if (world.confirmed.has(send) && random.chance(0.5)) return;
    await sleep(random.between(0, 1000));
    await postAndRepeat(number.webhook.status(send, 'sent'));
    if (!statusAt.has(send.callbackData)) statusAt.set(send.callbackData, Date.now());
  };

  async function converse() {
    const [phone, texts] = [String(971_500_000_000 + written.size), [] as string[]];
    written.set(phone, texts);
    while (writing && texts.length < MESSAGES_EACH) {
      await sleep(random.chance(0.3) ? 0 : random.between(0, 4000));
      const text = `${random.chance(0.3) ? 'villa' : 'hello'} #${texts.length}`;
      await postAndRepeat(number.webhook.text(phone, text, { name: `Customer ${phone}` }));
      texts.push(text);
    }
  }

  const customers = Array.from({ length: CUSTOMERS_AT_ONCE }, async () => {
    while (writing) await converse();
  });

  return {
    written,
    statusAt,
    stopWriting() {
      writing = false;
      return Promise.all(customers);
    },
    close() {
      writing = posting = false;
    },
  };
}

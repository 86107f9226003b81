import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { readWebhook } from '../../src/connectors/whatsapp/webhook.ts';
import { DAY, MINUTE, SECOND } from '../../src/platform/clock.ts';
import { gate, useFoyer } from '../support/foyer.ts';
import { startFoyer } from '../support/in-process.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const LONG = Array.from({ length: 300 }, (_, n) => `Sentence number ${n} is here.`).join(' ');

const states = (desk) => () => desk.column('select state from deliveries order by id');
const reaches = (desk, ...expected) => expect.poll(states(desk)).toEqual(expected);
const status = (desk, send, state, options?) => desk.post(desk.number.webhook.status(send, state, options));

/** The first sends meet these faults, and later ones are accepted. */
function faults(desk, ...planned) {
  desk.number.script = () => planned.shift();
}

/** Waits until the first delivery has failed so many times. */
const failedTries = (desk, tries) =>
  expect
    .poll(() => desk.column("select tries from deliveries where state in ('queued', 'unknown') order by id limit 1"))
    .toEqual([tries]);

describe('a refused send', () => {
  test.each([130429, 131056, 131016, 2])('is tried again after error %i, and nothing overtakes it', async (code) => {
    const desk = await foyer.workspace();
    desk.model.script = () => LONG;
    faults(desk, undefined, { code });
    await desk.say(newPhone(), 'Tell me everything');
    await reaches(desk, 'accepted', 'accepted', 'accepted');
    expect(desk.number.sends.map((send) => send.text).join(' ')).toBe(LONG);
  });

  test('is given up after a bounded number of tries', async () => {
    onTestFinished(foyer.stopClock());
    const desk = await foyer.workspace();
    desk.number.script = () => ({ code: 131016 });
    await desk.say(newPhone(), 'Hello');
    for (let tries = 1; tries < 12; tries++) await failedTries(desk, tries).then(() => foyer.pass(7 * MINUTE));
    await reaches(desk, 'failed');
    expect(await desk.column('select attention from conversations')).toEqual(['send-failed']);
  });

  test('that is final cancels the later parts, alerts, and is not shown to the model as said', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    desk.model.script = () => LONG;
    faults(desk, { code: 131026 });
    await desk.say(phone, 'Tell me everything');
    await reaches(desk, 'failed', 'cancelled', 'cancelled');
    expect(await desk.alerts()).toEqual(['send-failed']);
    desk.model.script = undefined;
    await desk.ask(phone, 'Hello?');
    expect(JSON.stringify(desk.model.calls.at(-1)!.body)).not.toContain('Sentence number');
  });

  test('with a dead token pauses the channel and keeps the queue, until there is a new one', async () => {
    const desk = await foyer.workspace();
    desk.number.accessToken = 'renewed';
    await desk.say(newPhone(), 'One');
    await expect.poll(desk.alerts).toEqual(['channel-paused']);
    await desk.say(newPhone(), 'Two');
    await reaches(desk, 'queued', 'queued');
    await foyer.pass(MINUTE);
    expect(await desk.column('select tries from deliveries')).toEqual([0, 0]);

    await desk.apply((file) => (file.channels.sales.accessToken = 'renewed'));
    await reaches(desk, 'accepted', 'accepted');
    expect(await desk.alerts()).toEqual([]);
  });

  test('on a stopped account is tried again later, so that a mend at Meta is noticed', async () => {
    const desk = await foyer.workspace();
    faults(desk, { code: 131042 });
    await desk.say(newPhone(), 'Hello');
    await expect.poll(desk.alerts).toEqual(['channel-paused']);
    await desk.replyAfter(() => foyer.pass(6 * MINUTE));
    await expect.poll(desk.alerts).toEqual([]);
  });
});

describe('a send of unknown outcome', () => {
  beforeEach(() => foyer.stopClock());

  test('is not repeated once a status shows that it went out', async () => {
    const desk = await foyer.workspace();
    faults(desk, 'accept-then-drop');
    const send = await desk.ask(newPhone(), 'Hello');
    await reaches(desk, 'unknown');
    await foyer.pass(5 * SECOND);
    await status(desk, send, 'sent');
    await foyer.pass(MINUTE);
    await reaches(desk, 'sent');
    expect(desk.number.sends).toHaveLength(1);
  });

  test('is tried three more times, and then left to people', async () => {
    const desk = await foyer.workspace();
    desk.number.script = () => ({ code: 131000 });
    await desk.say(newPhone(), 'Hello');
    for (const tries of [1, 2, 3, 4]) await failedTries(desk, tries).then(() => foyer.pass(11 * SECOND));
    await reaches(desk, 'failed');
    expect(desk.number.refused).toHaveLength(4);
    expect(await desk.column('select attention from conversations')).toEqual(['send-failed']);
  });

  test('is not repeated by a worker while no process takes webhooks', async () => {
    const worker = await startFoyer({ role: 'worker' });
    onTestFinished(worker.close);
    worker.stopClock();
    const desk = await worker.workspace();
    faults(desk, 'accept-then-drop');
    const [{ items }] = readWebhook(Buffer.from(JSON.stringify(desk.number.webhook.text(newPhone(), 'Hello'))));
    const { pipeline } = worker.services;
    const [channel] = (await pipeline.setups.get(desk.id)).channels.values();
    await pipeline.admit(channel, items);
    await reaches(desk, 'unknown');
    const restarts = vi.spyOn(pipeline.courier, 'restartDoubts');
    for (const _ of [1, 2]) {
      await worker.pass(6 * SECOND);
      await expect.poll(() => restarts.mock.calls.length).toBeGreaterThan(restarts.mock.calls.length);
    }
    expect(desk.number.sends).toHaveLength(1);
  });

  test('waits for its status anew after time in which none could arrive', async () => {
    const desk = await foyer.workspace();
    faults(desk, 'accept-then-drop');
    await desk.ask(newPhone(), 'Hello');
    await reaches(desk, 'unknown');
    await foyer.pass(5 * SECOND);
    await foyer.restart();
    await foyer.pass(6 * SECOND);
    await sleep(300);
    expect(desk.number.sends).toHaveLength(1);
    await desk.replyAfter(() => foyer.pass(5 * SECOND));
  });
});

describe('statuses', () => {
  test('only move forward, and record what is billed', async () => {
    const desk = await foyer.workspace();
    const send = await desk.ask(newPhone(), 'Hello');
    for (const state of ['read', 'sent', 'delivered']) await status(desk, send, state, { billable: state === 'sent' });
    expect(await desk.rows('select state, billed_as from deliveries')).toEqual([
      { state: 'read', billedAs: 'service' },
    ]);
  });

  test('a failure after acceptance stands, with its code, against a late "sent"', async () => {
    const desk = await foyer.workspace();
    const send = await desk.ask(newPhone(), 'Hello');
    await status(desk, send, 'failed', { code: 131047 });
    await status(desk, send, 'sent');
    expect(await desk.rows('select state, failure from deliveries')).toMatchObject([
      { state: 'failed', failure: { code: '131047' } },
    ]);
    expect(await desk.column("select undelivered from messages where author = 'agent'")).toEqual([true]);
  });

  test('a stopped account that is reported by status stays one alert, until a send gets through', async () => {
    const desk = await foyer.workspace();
    await status(desk, await desk.ask(newPhone(), 'Hello'), 'failed', { code: 131042 });
    await status(desk, await desk.replyAfter(() => foyer.pass(6 * MINUTE)), 'failed', { code: 131042 });
    await status(desk, await desk.replyAfter(() => foyer.pass(6 * MINUTE)), 'sent');
    expect(await desk.column('select resolved_at is not null from alerts')).toEqual([true]);
  });

  test('a throttle that comes as a status is tried again, once however often it is reported', async () => {
    const desk = await foyer.workspace();
    const send = await desk.ask(newPhone(), 'Hello');
    await desk.replyAfter(() => status(desk, send, 'failed', { code: 130429 }));
    await reaches(desk, 'accepted');
    await status(desk, send, 'failed', { code: 130429 });
    expect(await states(desk)()).toEqual(['accepted']);
  });

  test.each([false, true])(
    'a failure can beat the answer to the send (without our ID: %s)',
    async (withoutCallbackData) => {
      const desk = await foyer.workspace();
      desk.number.script = (send) => status(desk, send, 'failed', { withoutCallbackData }).then(() => undefined);
      await desk.ask(newPhone(), 'Hello');
      await desk.idle();
      await reaches(desk, 'failed');
    },
  );

  test("those of another program's sends are acknowledged and change nothing", async () => {
    const desk = await foyer.workspace();
    const foreign = { id: 'wamid.other', to: newPhone(), callbackData: 'order-17' };
    for (const state of ['sent', 'failed']) await status(desk, foreign, state);
    expect(await desk.alerts()).toEqual([]);
  });
});

describe('at the moment of sending', () => {
  test('the window is judged again', async () => {
    const desk = await foyer.workspace();
    const model = gate();
    desk.model.script = () => model.passed;
    await desk.say(newPhone(), 'Hello', { timestamp: Math.floor((foyer.clock.now() - DAY + 2 * MINUTE) / 1000) });
    await expect.poll(() => desk.model.calls).toHaveLength(1);
    await foyer.pass(5 * MINUTE);
    model.open();
    await reaches(desk, 'failed');
    expect([desk.number.sends, desk.number.refused]).toEqual([[], []]);
  });

  test('a takeover cancels a reply that has not left', async () => {
    const desk = await foyer.workspace();
    const takeOver = () => desk.rows('update conversations set handoff_at = $1', new Date(foyer.clock.now()));
    desk.number.script = () => takeOver().then(() => ({ code: 130429 }));
    await desk.say(newPhone(), 'Hello');
    await reaches(desk, 'cancelled');
  });

  test('a number keeps to its rate', async () => {
    const desk = await foyer.workspace({ channel: { sendsPerSecond: 0.01 } });
    await Promise.all([desk.say(newPhone(), 'Hello'), desk.say(newPhone(), 'Hello')]);
    await expect.poll(async () => (await states(desk)()).sort()).toEqual(['accepted', 'queued']);
    await (await foyer.workspace()).ask(newPhone(), 'Another number is not held up');
    expect(desk.number.sends).toHaveLength(1);
  });

  test('one person gets a burst, and then one message in six seconds', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    await desk.ask(phone, 'Hello');
    await desk.rows('update recipients set booked_until = $1', new Date(foyer.clock.now() + 5 * MINUTE));
    await desk.say(phone, 'More');
    await reaches(desk, 'accepted', 'queued');
    await desk.ask(newPhone(), 'Someone else is not held up');
    expect(desk.number.sentTo(phone)).toHaveLength(1);
    await desk.replyAfter(() => foyer.pass(2 * MINUTE));
  });
});

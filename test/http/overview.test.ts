import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { audit } from '../../src/domain/audit/audit.ts';
import { startPractice } from '../../src/domain/conversations/practice.ts';
import { exchange } from '../../src/pipeline/practice.ts';
import { DAY, HOUR } from '../../src/platform/clock.ts';
import { addMember } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();

/** Every turn costs a dollar. */
async function open(options = {}) {
  const desk = await foyer.workspace(options);
  await desk.apply((file) => (file.models.main.prices = { input: 10_000, output: 0 }));
  const admin = await addMember(foyer, desk, { role: 'admin' });
  return { desk, admin, overview: async (days = 30) => (await admin.get(`/overview?days=${days}`)).body };
}

async function practise(desk) {
  const { db, vault, pipeline } = foyer.services;
  const [agentId] = await desk.column('select id from agents');
  const practice = { agentId, imitates: 'whatsapp', as: 'customer', version: 'published' } as const;
  await exchange(
    foyer.services,
    pipeline,
    await db.inWorkspace(desk.id, (tx) => startPractice(tx, vault, practice)),
    'Hi',
  );
}

async function passTo(moment: (now: DateTime) => DateTime, zone = 'Asia/Dubai') {
  const now = foyer.clock.now();
  await foyer.pass(moment(DateTime.fromMillis(now, { zone })).toMillis() - now);
}

const isStopped = async (desk) => (await foyer.services.pipeline.setups.get(desk.id)).overBudget;

test('practice counts only as spend, which outlives its conversation', async () => {
  const { desk, overview } = await open();
  await desk.ask(newPhone(), 'Hello');
  await practise(desk);
  await foyer.services.db.inWorkspace(desk.id, (tx) => audit(tx, 'agent', 'handoff.started', 'a conversation'));
  await desk.rows("delete from conversations where mode = 'practice'");

  const { total, days, budget } = await overview();
  expect(total).toMatchObject({ conversations: 1, replies: 1, handoffs: 1, modelCost: 2, practiceCost: 1 });
  expect([days.length, budget.spent]).toEqual([30, 2]);
});

test('reply times are a median and a 95th percentile, which one slow turn does not move', async () => {
  const { desk, overview } = await open();
  await desk.ask(newPhone(), 'Hello');
  await desk.rows(`insert into turns (id, conversation_id, agent_id, channel_id, mode, outcome, input_tokens,
      output_tokens, cost, ms, prompt_hash, trace, at)
    select gen_random_uuid(), conversation_id, agent_id, channel_id, mode, outcome, 0, 0, 0,
      case when n = 99 then 9000000 else n * 100 end, prompt_hash, '{}', at from turns, generate_series(1, 99) n`);
  const { total } = await overview();
  expect(Math.abs(total.medianReplyMs / 5000 - 1)).toBeLessThan(0.07);
  expect(Math.abs(total.slowReplyMs / 9500 - 1)).toBeLessThan(0.07);
});

test("Meta's billable messages are counted once each, and estimated at the workspace's rates", async () => {
  const { desk, admin, overview } = await open();
  for (const pricing of [{ billable: true }, { billable: true, category: 'marketing_lite' }, { billable: false }]) {
    const send = await desk.ask(newPhone(), 'Hello');
    for (const state of ['sent', 'delivered'] as const)
      await desk.post(desk.number.webhook.status(send, state, pricing));
  }
  await admin.put('/message-rates', { service: 1, utility: 0, authentication: 0, marketing: 4 });
  const { total } = await overview();
  expect([total.billed, total.messageCost]).toEqual([{ service: 1, marketing_lite: 1 }, 5]);
});

test("days end at the workspace's midnight, and a conversation counts again after a day's silence", async () => {
  const { desk, overview } = await open({ timezone: 'Asia/Kathmandu' });
  const phone = newPhone();
  await passTo((now) => now.plus({ days: 1 }).set({ hour: 23, minute: 55 }), 'Asia/Kathmandu');
  await desk.ask(phone, 'Before midnight');
  await foyer.pass(HOUR / 6);
  await desk.ask(phone, 'After midnight');
  await foyer.pass(DAY + HOUR);
  await desk.ask(phone, 'A day later');
  expect((await overview(3)).days).toMatchObject([
    { conversations: 1, replies: 1 },
    { conversations: 0, replies: 1 },
    { conversations: 1, replies: 1 },
  ]);
});

test('at the cap customers go to the inbox with one alert, until the cap is raised or the month ends', async () => {
  await passTo((now) => now.plus({ months: 1 }).set({ day: 10 }));
  const { desk, admin } = await open({ monthlyBudget: 2 });
  await desk.ask(newPhone(), 'Hello');
  expect((await admin.get('/overview')).body.budget).toEqual({ cap: 2, spent: 1, isOver: false });

  await practise(desk);
  await expect.poll(() => isStopped(desk)).toBe(true);
  await desk.say(newPhone(), 'Anyone?');
  await practise(desk);
  await desk.idle();
  await admin.get('/overview');
  expect(await desk.column('select attention from conversations where attention is not null')).toEqual(['budget']);
  expect([desk.number.sends.length, await desk.column('select kind from alerts')]).toEqual([1, ['budget']]);

  await admin.patch('/settings', { monthlyBudget: 4 });
  await expect.poll(() => isStopped(desk)).toBe(false);
  expect(await desk.alerts()).toEqual([]);
  await desk.ask(newPhone(), 'Hello again');
  await expect.poll(() => isStopped(desk)).toBe(true);

  await passTo((now) => now.plus({ months: 1 }).startOf('month'));
  await expect.poll(() => isStopped(desk)).toBe(false);
  expect(await desk.alerts()).toEqual([]);
});

import { DateTime } from 'luxon';
import { describe, expect, onTestFinished, test } from 'vitest';
import { closedUntil } from '../../src/domain/workspaces/hours.ts';
import { findQuietLeads } from '../../src/pipeline/follow-ups.ts';
import { DAY, HOUR, MINUTE } from '../../src/platform/clock.ts';
import { SERVER_URL } from '../support/database.ts';
import { gate, useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const templates = { en: { name: 'follow_up', language: 'en' }, ar: { name: 'follow_up', language: 'ar' } };

async function withLead(followUps = {}, { text = 'I want a villa', ...options }: any = {}) {
  const members = [{ email: 'ana@example.com' }];
  const desk = await foyer.workspace({
    members,
    agent: { tools: ['crm_lead'] },
    followUps: { enabled: true, templates, ...followUps },
    ...options,
  });
  onTestFinished(() => desk.apply((file) => (file.followUps.enabled = false)));
  desk.number.addTemplate('follow_up', 'en', 'Are you still interested?');
  desk.number.addTemplate('follow_up', 'ar', 'هل ما زلت مهتمًا؟');
  const phone = newPhone();
  desk.model.script = () => ({ text: 'Gladly.', toolCalls: [{ name: 'crm_lead', input: { temperature: 'warm' } }] });
  await desk.ask(phone, text).then(desk.idle);
  desk.model.script = () => 'Still thinking about that villa?';
  return { desk, phone };
}

/** Lets time pass, and waits for whatever nudge that has started. */
async function pass(desk, ms) {
  await foyer.pass(ms);
  await expect.poll(() => desk.rows("select from foyer_jobs.job where name = 'nudge'")).toEqual([]);
  await desk.idle();
}

describe('a quiet lead', () => {
  test('gets one nudge from the agent inside the window, ever, and the next reply has it', async () => {
    const { desk, phone } = await withLead({ quietHours: 4 });
    await pass(desk, 3 * HOUR);
    expect(desk.number.sends).toHaveLength(1);
    await pass(desk, 2 * HOUR);
    expect(desk.texts()).toEqual(['Gladly.', 'Still thinking about that villa?']);
    expect(desk.model.calls[1]).toMatchObject({ tools: [], system: expect.not.stringContaining('File a lead') });
    await desk.ask(phone, 'Yes');
    expect(desk.lastRequest()).toContain('Still thinking');
    await pass(desk, 5 * HOUR);
    expect(desk.number.sends).toHaveLength(3);
  });

  test('is not nudged with a figure', async () => {
    const { desk } = await withLead({ quietHours: 4 });
    desk.model.script = () => 'Prices start at AED 850k!';
    await pass(desk, 5 * HOUR);
    expect(desk.texts()[1]).toMatch(/^Hello again/);
  });

  test('gets the template in their language outside it', async () => {
    const { desk } = await withLead({}, { text: 'أريد فيلا' });
    await pass(desk, DAY + HOUR);
    expect(desk.number.sends[1]!.body.template).toMatchObject({ name: 'follow_up', language: { code: 'ar' } });
    expect([(await desk.transcript()).at(-1), desk.model.calls.length]).toEqual(['agent: هل ما زلت مهتمًا؟', 1]);
  });

  test('gets the template when the window closes while the nudge is being written', async () => {
    const { desk } = await withLead({ quietHours: 23 });
    const model = gate();
    desk.model.script = () => model.passed.then(() => 'Free words');
    await foyer.pass(23 * HOUR + 55 * MINUTE);
    await expect.poll(() => desk.model.calls).toHaveLength(2);
    await foyer.pass(8 * MINUTE);
    model.open();
    await pass(desk, 0);
    expect(desk.number.sends.map((send) => send.body.type)).toEqual(['text', 'template']);
    expect((await desk.transcript()).at(-1)).toBe('agent: Are you still interested?');
  });

  test('gets nothing with no template, and the operator is told', async () => {
    const { desk } = await withLead({ templates: {} });
    await pass(desk, DAY + HOUR);
    expect([desk.number.sends.length, await desk.alerts()]).toEqual([1, ['follow-up']]);
  });

  test('is not tried again after a send of unknown outcome', async () => {
    const { desk } = await withLead({ quietHours: 4 });
    desk.number.script = () => ({ code: 131000 });
    await pass(desk, 5 * HOUR);
    await pass(desk, 2 * HOUR);
    expect(desk.number.refused).toHaveLength(1);
  });

  test.runIf(SERVER_URL)('gets one nudge from two workers', async () => {
    const peer = await foyer.startPeer();
    onTestFinished(peer.stop);
    const { desk } = await withLead({ quietHours: 4 });
    await Promise.all([pass(desk, 5 * HOUR), findQuietLeads(peer.services, peer.services.pipeline.setups)]);
    await pass(desk, 2 * HOUR);
    expect(desk.number.sends).toHaveLength(2);
  });
});

describe('nobody is nudged', () => {
  const nudges = (desk) => desk.rows("select from deliveries where kind = 'nudge' and state <> 'cancelled'");

  test.each([
    ['while it is switched off', ({ desk }) => desk.apply((file) => (file.followUps.enabled = false))],
    ['while people hold the conversation', ({ desk }) => desk.staff('ana@example.com', 'take')],
    [
      'after a reply of staff, though the agent has the conversation back',
      ({ desk }) =>
        desk.staff('ana@example.com', 'reply', { text: 'I will ring on Friday.' }).then(() => pass(desk, 2 * HOUR)),
    ],
    ['who is a member', ({ desk, phone }) => desk.apply((file) => (file.members[0].phone = phone))],
    ['after STOP', ({ desk, phone }) => desk.ask(phone, 'Please STOP.')],
    ['after a request in Arabic', ({ desk, phone }) => desk.ask(phone, 'لا تراسلوني')],
    ["after Meta's preference webhook", ({ desk, phone }) => desk.post(desk.number.webhook.preference(phone, 'stop'))],
    [
      "after Meta's error code",
      ({ desk }) =>
        desk
          .post(desk.number.webhook.status(desk.number.sends[0], 'failed', { code: 131050 }))
          .then(() => desk.staff('ana@example.com', 'resolve')),
    ],
    [
      'after STOP during a handoff',
      async ({ desk, phone }) => {
        await desk.staff('ana@example.com', 'take');
        await desk.say(phone, 'STOP').then(desk.idle);
        await desk.staff('ana@example.com', 'resolve');
      },
    ],
  ])('%s', async (_, happen) => {
    const lead = await withLead({ quietHours: 4 });
    await happen(lead);
    await pass(lead.desk, 5 * HOUR);
    expect([await nudges(lead.desk), lead.desk.model.calls.length]).toEqual([[], 1]);
  });

  test('who went quiet long ago', async () => {
    const { desk } = await withLead();
    await pass(desk, 8 * DAY);
    expect(await nudges(desk)).toEqual([]);
  });

  test('who writes while the nudge is being written', async () => {
    const { desk, phone } = await withLead({ quietHours: 4 });
    const model = gate();
    desk.model.script = ({ lastText }) => (lastText ? undefined : model.passed.then(() => 'Nudge'));
    await foyer.pass(5 * HOUR);
    await expect.poll(() => desk.model.calls).toHaveLength(2);
    await desk.ask(phone, 'I am back');
    model.open();
    await pass(desk, 0);
    expect(await nudges(desk)).toEqual([]);
  });

  test('outside office hours: the nudge waits', async () => {
    const opens = DateTime.fromMillis(foyer.clock.now() + 8 * HOUR, { zone: 'Asia/Dubai' });
    const days = [opens.toFormat('ccc', { locale: 'en' }).toLowerCase()];
    const officeHours = [{ days, from: opens.toFormat('HH:mm'), to: opens.plus({ hours: 5 }).toFormat('HH:mm') }];
    const { desk } = await withLead({ quietHours: 4 }, { officeHours });
    await pass(desk, 5 * HOUR);
    expect(await nudges(desk)).toEqual([]);
    await pass(desk, 4 * HOUR);
    expect(await nudges(desk)).toHaveLength(1);
  });
});

test('STOP from a member is recorded too, with no model', async () => {
  const phone = newPhone();
  const desk = await foyer.workspace({ members: [{ email: 'ana@example.com', phone }] });
  await desk.ask(phone, 'STOP');
  expect([await desk.column('select opted_out_at is not null from people'), desk.model.calls]).toEqual([[true], []]);
});

test('START undoes an opt-out, and only a clear request counts', async () => {
  const { desk, phone } = await withLead({ quietHours: 4 });
  const optedOut = async (text) =>
    (await desk.ask(phone, text).then(() => desk.column('select opted_out_at is not null from people')))[0];
  for (const text of ['Where is the bus stop', "Don't stop", 'Stop by tomorrow', 'start', 'متى توقف العمل'])
    expect(await optedOut(text), text).toBe(false);
  expect(desk.model.calls).toHaveLength(6);
  expect([await optedOut('unsubscribe'), await optedOut('Hello'), await optedOut('START')]).toEqual([
    true,
    true,
    false,
  ]);
  expect(desk.model.calls).toHaveLength(7);
  await pass(desk, 5 * HOUR);
  expect(await desk.rows("select from deliveries where kind = 'nudge' and state = 'accepted'")).toHaveLength(1);
});

test.each([
  ['Asia/Dubai', '2027-01-09T01:00', undefined],
  ['Asia/Dubai', '2027-01-09T02:00', '2027-01-15T20:00+04:00'],
  ['Asia/Dubai', '2027-01-08T19:59', '2027-01-08T20:00+04:00'],
  ['Europe/London', '2027-03-27T02:00', '2027-04-02T20:00+01:00'],
])('hours from Friday 20:00 to 01:30 in %s, at %s', (timezone, local, opens) => {
  const office = { timezone, officeHours: [{ days: ['fri' as const], from: '20:00', to: '01:30' }] };
  const now = DateTime.fromISO(local, { zone: timezone }).toMillis();
  expect(closedUntil(office, now)?.toISO({ suppressSeconds: true, suppressMilliseconds: true })).toBe(opens);
});

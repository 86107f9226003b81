import { describe, expect, onTestFinished, test } from 'vitest';
import { storeFile } from '../../src/domain/files/files.ts';
import { DAY, HOUR, MINUTE } from '../../src/platform/clock.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const ANA = 'ana@example.com';
const members = [{ email: ANA, name: 'Ana', role: 'owner' }];
const rules = [{ topic: 'billing', attempts: 3 }];
const asksForPerson = {
  text: 'I will get someone.',
  toolCalls: [{ name: 'hand_to_person', input: { reason: 'Wants Ana' } }],
};
const HANDED_OVER = /passed this to our team|حوّلت طلبك/;
const held = (desk) => desk.column('select handoff_at is not null from conversations');

async function replies(desk, phone, ...texts) {
  const said: string[] = [];
  for (const text of texts) said.push((await desk.ask(phone, text)).text);
  return said.map((text) => (HANDED_OVER.test(text) ? 'handed over' : 'answered'));
}

describe('escalation', () => {
  const withRules = (escalation = {}) =>
    foyer.workspace({ members, agent: { escalation: { assignee: ANA, rules, ...escalation } } });

  test.each([
    ['My invoice is wrong', 'I was charged twice', 'I want a refund now'],
    ['فاتورتي غلط', 'وين الاسترداد', 'ألغوا اشتراكي وأعيدوا الدفعة'],
  ])('a third message on billing goes to the assignee: %s', async (...dispute) => {
    const desk = await withRules();
    expect(await replies(desk, newPhone(), ...dispute)).toEqual(['answered', 'answered', 'handed over']);
    expect(await desk.rows('select handoff_reason, assignee_id is not null as assigned from conversations')).toEqual([
      { handoffReason: 'They raised billing 3 times.', assigned: true },
    ]);
    expect(await desk.alerts()).toEqual(['handoff']);
  });

  test.each([
    'Who is in charge there?',
    'Can I recharge my car?',
    'Where can I charge my bike?',
    "Hi, I'm Bill",
    'عندي سيارة دفع رباعي',
  ])('a near miss stays with the agent: %s', async (text) => {
    const desk = await withRules({ rules: [{ topic: 'billing' }] });
    expect(await replies(desk, newPhone(), text)).toEqual(['answered']);
  });

  test('a rule of keywords matches their inflections, as words', async () => {
    const desk = await withRules({ rules: [{ keywords: ['complaint', 'small claims'] }] });
    expect(await replies(desk, newPhone(), 'A small flat, no claims', 'I have two complaints')).toEqual([
      'answered',
      'handed over',
    ]);
  });

  test('with no assignee the answer stands', async () => {
    const desk = await withRules({ assignee: undefined, rules: [{ topic: 'billing' }] });
    expect(await replies(desk, newPhone(), 'I want a refund')).toEqual(['answered']);
  });

  test('old messages do not escalate again after a hand back', async () => {
    const desk = await withRules();
    const phone = newPhone();
    await replies(desk, phone, 'My invoice', 'My invoice!', 'My invoice!!');
    await desk.ask(phone, 'And the refund?');
    expect((await desk.replyAfter(() => desk.staff(ANA, 'handBack'))).text).toContain('And the refund?');
    expect(await replies(desk, phone, 'Thanks for the refund')).toEqual(['answered']);
    expect(desk.lastRequest()).toContain('handoff to the team is over');
  });
});

describe('while people hold it', () => {
  async function handedOver(options = {}) {
    const desk = await foyer.workspace({ members, ...options });
    const phone = newPhone();
    desk.model.script = () => asksForPerson;
    expect((await desk.ask(phone, 'Get me a human')).text).toBe('I will get someone.');
    desk.model.script = undefined;
    return { desk, phone };
  }

  test('no model is called, and the holding reply comes once an hour until a person writes', async () => {
    const { desk, phone } = await handedOver();
    const writes = (text) => desk.say(phone, text).then(desk.idle);
    await writes('Hello?');
    await writes('Hello??');
    await foyer.pass(61 * MINUTE);
    await writes('Still there?');
    await desk.replyAfter(() => desk.staff(ANA, 'reply', { text: '**Here** now' }));
    await desk.rows('update conversations set held_at = null');
    await writes('Good');
    const holding = expect.stringContaining('Our team has your message');
    expect(desk.texts()).toEqual(['I will get someone.', holding, holding, '*Here* now']);
    expect(desk.model.calls).toHaveLength(1);
  });

  test('once it is resolved, the next question goes to the agent, which is told that the handoff is over', async () => {
    const { desk, phone } = await handedOver();
    await desk.staff(ANA, 'resolve');
    await foyer.pass(DAY);
    expect((await desk.ask(phone, 'Do you have parking?')).text).toBe('You said: Do you have parking?');
    expect([desk.lastRequest(), await held(desk)]).toEqual([
      expect.stringContaining('handoff to the team is over'),
      [false],
    ]);
  });

  test('the holding reply knows the office hours', async () => {
    const day = new Date(foyer.clock.now() + 3 * DAY).toLocaleDateString('en', {
      weekday: 'long',
      timeZone: 'Asia/Dubai',
    });
    const officeHours = [{ days: [day.slice(0, 3).toLowerCase()], from: '09:00', to: '17:00' }];
    const { desk, phone } = await handedOver({ officeHours });
    expect((await desk.ask(phone, 'Hello?')).text).toContain(`back on ${day} 09:00`);
  });

  test('an unanswered handoff alerts again, and stays with people', async () => {
    const { desk } = await handedOver();
    await foyer.pass(16 * MINUTE);
    expect(await desk.column('select text from alerts order by raised_at')).toEqual([
      'A customer is waiting for a person.',
      'A customer is still waiting for a person.',
    ]);
    await foyer.pass(3 * HOUR);
    expect(await held(desk)).toEqual([true]);
  });

  test('it goes back after the quiet time, also across a restart, and the agent sees what staff said', async () => {
    const { desk, phone } = await handedOver();
    await desk.replyAfter(() => desk.staff(ANA, 'reply', { text: 'Parking is free.' }));
    await foyer.pass(59 * MINUTE);
    await desk.say(phone, 'And storage?').then(desk.idle);
    expect(desk.number.sends).toHaveLength(2);
    await foyer.restart();
    desk.model.script = ({ body }) =>
      JSON.stringify(body).includes('Answer it yourself') ? 'Storage too.' : asksForPerson;
    expect((await desk.replyAfter(() => foyer.pass(2 * MINUTE))).text).toBe('Storage too.');
    expect(desk.lastRequest()).toContain('Parking is free.');
    expect([await held(desk), await desk.alerts()]).toEqual([[false], []]);
  });
});

describe('a member who steps in', () => {
  test('while the model is thinking silences the draft and all after it', async () => {
    const desk = await foyer.workspace({ members });
    const phone = newPhone();
    const model = await desk.thinkingAbout(phone, 'Hello');
    await desk.replyAfter(() => desk.staff(ANA, 'reply', { text: 'Ana here.' }));
    model.open();
    await expect.poll(() => desk.column('select outcome from turns')).toEqual(['dropped']);
    await desk.say(phone, 'Hi Ana').then(desk.idle);
    expect(desk.texts()).toEqual(['Ana here.']);
    expect(await desk.transcript()).toEqual(['person: Hello', 'staff: Ana here.', 'person: Hi Ana']);
  });

  test('from the WhatsApp Business app has taken over too', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    await desk.ask(phone, 'Hello');
    const echo = desk.number.webhook.echo(phone, 'This is the owner.');
    await Promise.all([desk.post(echo), desk.post(echo)]);
    await desk.say(phone, 'Hi').then(desk.idle);
    expect(desk.number.sends).toHaveLength(1);
    expect((await desk.transcript()).filter((line) => line.startsWith('staff'))).toEqual(['staff: This is the owner.']);
  });

  test("in the agent's very words is still staff, and the customer who repeats them is still heard", async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    desk.model.script = () => 'Good morning';
    await desk.ask(phone, 'Hello');
    await desk.ask(phone, 'Good morning').then(desk.idle);
    await desk.post(desk.number.webhook.echo(phone, 'Good morning'));
    expect([await desk.transcript(), await held(desk)]).toEqual([
      expect.arrayContaining(['staff: Good morning']),
      [true],
    ]);
  });

  test('and is heard of late has not answered what came since', async () => {
    const desk = await foyer.workspace({ members });
    const phone = newPhone();
    await desk.ask(phone, 'Hello');
    await desk.staff(ANA, 'take');
    const timestamp = Math.floor(foyer.clock.now() / 1000);
    await foyer.pass(MINUTE);
    await desk.ask(phone, 'And parking?');
    await desk.post(desk.number.webhook.echo(phone, 'This is the owner.', { timestamp }));
    expect(await desk.column('select text from messages where unanswered is not null')).toEqual(['And parking?']);
  });

  test('and stops a reply on its way is reminded, and handing back gets the question answered', async () => {
    const desk = await foyer.workspace({ members });
    desk.number.script = () => desk.staff(ANA, 'take').then(() => ({ code: 130429 }));
    await desk.say(newPhone(), 'Hello');
    await expect.poll(() => desk.column('select state from deliveries')).toEqual(['cancelled']);
    desk.number.script = undefined;
    await foyer.pass(16 * MINUTE);
    expect(await desk.alerts()).toEqual(['handoff']);
    expect((await desk.replyAfter(() => desk.staff(ANA, 'handBack'))).text).toBe('You said: Hello');
  });

  test('and is not delivered stays in front of people after the quiet time', async () => {
    const desk = await foyer.workspace({ members });
    await desk.ask(newPhone(), 'Hello');
    desk.number.script = () => ({ code: 131026 });
    await desk.staff(ANA, 'reply', { text: 'Ana here.' }).then(desk.idle);
    await foyer.pass(2 * HOUR);
    expect(await desk.rows('select handoff_at, attention from conversations')).toEqual([
      { handoffAt: null, attention: 'send-failed' },
    ]);
  });

  test.each([
    ['it is delivered', (desk, plan) => desk.post(desk.number.webhook.status(plan, 'delivered'))],
    ['it has had ten seconds', () => foyer.pass(10_000)],
  ])('with a file is not overtaken by the text after it, which waits until %s', async (_, release) => {
    onTestFinished(foyer.stopClock());
    const desk = await foyer.workspace({ members });
    await desk.ask(newPhone(), 'Floor plan please');
    const [conversationId] = await desk.column('select id from conversations');
    const file = { conversationId, mimeType: 'image/png', name: 'plan.png', bytes: Buffer.from('plan') };
    const fileId = await foyer.services.db.inWorkspace(desk.id, (tx) => storeFile(tx, file));
    const plan = await desk.replyAfter(() =>
      desk.staff(ANA, 'reply', { text: '', attachments: [{ kind: 'image', mimeType: 'image/png', fileId }] }),
    );
    await desk.staff(ANA, 'reply', { text: 'Which room do you prefer?' });
    await desk.post(desk.number.webhook.status(plan, 'sent'));
    await foyer.pass(1000);
    expect(await desk.column('select state from deliveries order by id')).toEqual(['accepted', 'sent', 'queued']);
    await desk.replyAfter(() => release(desk, plan));
  });
});

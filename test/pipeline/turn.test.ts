import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startPractice } from '../../src/domain/conversations/practice.ts';
import { exchange } from '../../src/pipeline/practice.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();

describe('gathering', () => {
  test('a draft is dropped when the person has written again', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    const model = await desk.thinkingAbout(phone, 'I want a callback');
    await desk.say(phone, "I'm Dana, after 5pm");
    model.open();
    await desk.idle();
    expect(desk.texts()).toEqual(["You said: I want a callback | I'm Dana, after 5pm"]);
    expect(await desk.transcript()).toHaveLength(3);
    expect(await desk.column('select outcome from turns where cost > 0 order by id')).toEqual(['dropped', 'answered']);
  });

  test('the model starts at once, and its reply is held for the gather time', async () => {
    const desk = await foyer.workspace({ agent: { gatherMs: 100 } });
    const phone = newPhone();
    onTestFinished(foyer.stopClock());
    await desk.say(phone, 'Hi');
    await expect.poll(() => desk.model.calls).toHaveLength(1);
    // Time enough for a reply that was not held to leave.
    await sleep(300);
    await desk.say(phone, 'Do you rent flats?');
    await foyer.pass(100);
    await desk.idle();
    expect(desk.texts()).toEqual(['You said: Hi | Do you rent flats?']);
  });

  test('someone who never pauses is still answered', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    let written = 0;
    desk.model.script = async () => {
      if (written < 4) await desk.say(phone, `m${++written}`);
      return undefined;
    };
    await desk.say(phone, 'm0');
    await expect.poll(() => desk.texts()).toEqual(['You said: m0 | m1 | m2 | m3', 'You said: m4']);
  });

  test('a message that comes just as a reply leaves is never stranded, and turns never overlap', async () => {
    const desk = await foyer.workspace({ agent: { brake: { replies: 100 } } });
    const phones = Array.from({ length: 5 }, newPhone);
    const thinking = new Set();
    let overlaps = 0;
    desk.model.script = async ({ lastText }) => {
      const who = lastText.split(' ')[0];
      if (thinking.has(who)) overlaps++;
      thinking.add(who);
      await sleep(3);
      thinking.delete(who);
      return undefined;
    };
    await Promise.all(
      phones.map(async (phone) => {
        for (let n = 0; n < 10; n++) await desk.say(phone, `${phone} ${n}`).then(() => sleep((n * 7) % 30));
      }),
    );
    await desk.idle();
    for (const phone of phones) {
      const answered = desk.number.sentTo(phone).flatMap((send) => send.text.replace('You said: ', '').split(' | '));
      expect(answered).toEqual(Array.from({ length: 10 }, (_, n) => `${phone} ${n}`));
    }
    expect(overlaps).toBe(0);
  });

  test('a message that is posted while the reply is being sent needs no later one to wake it', async () => {
    const desk = await foyer.workspace();
    const phones = Array.from({ length: 5 }, newPhone);
    const posts: Promise<unknown>[] = [];
    desk.number.script = ({ to }) => {
      const sent = desk.number.sentTo(to).length;
      if (sent < 10) posts.push(sleep(posts.length % 5).then(() => desk.say(to, 'One more thing')));
      return undefined;
    };
    await Promise.all(phones.map((phone) => desk.say(phone, 'Hello')));
    const fewest = () => Math.min(...phones.map((phone) => desk.number.sentTo(phone).length));
    for (let replies = 1; replies <= 11; replies++) await expect.poll(fewest).toBeGreaterThanOrEqual(replies);
    await Promise.all(posts);
  });

  test('a slow reply shows typing and marks the message read', async () => {
    const desk = await foyer.workspace();
    const model = await desk.thinkingAbout(newPhone(), 'Hello');
    const [messageId] = await desk.column('select external_id from messages');
    await expect.poll(() => desk.number.receipts).toMatchObject([{ messageId, typing: true }]);
    model.open();
  });

  test('a message whose call was lost is found by the sweep', async () => {
    const desk = await foyer.workspace();
    await desk.ask(newPhone(), 'Hello');
    await desk.rows("update messages set unanswered = 'waiting' where author = 'person'");
    await desk.replyAfter(() => foyer.pass(2 * MINUTE));
  });
});

describe('what the model is given', () => {
  test('the start of the history moves in steps', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    for (let n = 0; n < 21; n++) await desk.ask(phone, `m${n}`);
    const starts = desk.model.calls.map((call) => call.messages[0]!.text.split('\n')[0]);
    expect([...new Set(starts)]).toEqual(['m0', 'm5', 'm10']);
  });

  test('choices go out as buttons in one call, and the tap and the call come back', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    const toolCalls = [{ name: 'show_choices', input: { choices: ['Buy', 'Rent'] } }];
    desk.model.script = () => ({ text: 'Are you buying or renting?', toolCalls });
    const [, rent] = (await desk.ask(phone, 'Hello')).body.interactive.action.buttons;
    expect(desk.model.calls).toHaveLength(1);

    desk.model.script = undefined;
    const tap = { type: 'interactive', interactive: { type: 'button_reply', button_reply: rent.reply } };
    expect((await desk.replyAfter(() => desk.send(phone, tap))).text).toContain('Rent');
    expect(JSON.stringify(desk.model.calls[1]!.body.messages)).toMatch(/tool_use.*tool_result/);
  });

  test('moving from Claude to DeepSeek in mid-conversation is one edit', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    desk.model.script = () => ({
      text: 'Which one?',
      toolCalls: [{ name: 'show_choices', input: { choices: ['A', 'B'] } }],
    });
    const image = { id: desk.number.addMedia(Buffer.from('photo'), 'image/jpeg'), mime_type: 'image/jpeg' };
    await desk.replyAfter(() => desk.send(phone, { type: 'image', image }));
    const deepSeek = foyer.models.add({ model: 'deepseek-v4-pro' });
    await desk.apply((file) => (file.models.main = deepSeek.settings));
    expect((await desk.ask(phone, 'The first')).text).toBe('You said: The first');
    expect(deepSeek.calls).toMatchObject([{ refused: undefined }]);
  });

  test("DeepSeek's reasoning comes back to it after a restart, and never reaches the customer", async () => {
    const desk = await foyer.workspace({ model: { api: 'openai', model: 'deepseek-flash' } });
    const phone = newPhone();
    const reasoning = 'They want a "zebra" 🏠.\n';
    desk.model.script = () => ({
      reasoning,
      text: 'Which?',
      toolCalls: [{ name: 'show_choices', input: { choices: ['A'] } }],
    });
    await desk.ask(phone, 'Hello').then(desk.idle);
    await foyer.restart();
    desk.model.script = () => 'Good.';
    expect((await desk.ask(phone, 'A')).text).toBe('Good.');
    expect(desk.model.calls[1]!.body.messages).toContainEqual(
      expect.objectContaining({ reasoning_content: reasoning }),
    );
    expect(JSON.stringify(desk.number.sends)).not.toContain('zebra');
  });

  test('a word for staying silent is neither sent nor shown to the model as its own', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    const answers = ['NO_REPLY', 'You are welcome. NO_REPLY'];
    desk.model.script = () => answers.shift();
    expect((await desk.ask(phone, 'Thanks')).text).toBe('You are welcome.');
    await desk.ask(phone, 'One more thing');
    expect(desk.lastRequest()).not.toContain('NO_REPLY');
  });

  test('with no model, the built-in answerer offers the topics', async () => {
    const desk = await foyer.workspace({ agent: { model: undefined, topics: ['Buying', 'Renting'] } });
    const { buttons } = (await desk.ask(newPhone(), 'Hello')).body.interactive.action;
    expect(buttons.map((button) => button.reply.title)).toEqual(expect.arrayContaining(['Buying', 'Renting']));
  });

  test('each turn logs one line, which holds nothing that was said', async () => {
    const desk = await foyer.workspace();
    await desk.ask(newPhone(), 'My secret is zebra');
    const lines = foyer.logs.filter((line) => line.workspace === desk.slug);
    expect(lines).toMatchObject([
      { msg: 'turn', channel: 'sales', version: 1, model: 'claude-haiku-4-5', tools: [], outcome: 'answered' },
    ]);
    expect(JSON.stringify(foyer.logs)).not.toMatch(new RegExp(`zebra|${desk.number.settings.accessToken}`));
  });
});

describe('when the model fails', () => {
  const outOfCredit = () => ({ status: 402, message: 'Credit balance too low' });

  test("a customer gets the workspace's apology in their language, and people see why", async () => {
    const desk = await foyer.workspace({ texts: { apology: { ar: 'نعتذر، سنعود إليك.' } } });
    const phone = newPhone();
    desk.model.script = outOfCredit;
    expect((await desk.ask(phone, 'أريد شقة')).text).toBe('نعتذر، سنعود إليك.');
    expect(await desk.column('select attention from conversations')).toEqual(['turn-failed']);
    expect(await desk.column('select text from alerts')).toEqual([expect.stringContaining('Credit balance too low')]);

    desk.model.script = undefined;
    expect((await desk.ask(phone, 'Hello again')).text).toBe('You said: Hello again');
    expect(await desk.alerts()).toEqual([]);
  });

  test("an error that quotes a customer's words stays in the trace, out of the log and the alert", async () => {
    const desk = await foyer.workspace();
    desk.model.script = ({ lastText }) => ({ status: 422, message: `Invalid input: ${lastText}` });
    await desk.ask(newPhone(), 'My diagnosis is okapi');
    expect(await desk.column('select error from turns')).toEqual([expect.stringContaining('okapi')]);
    expect(await desk.alerts()).toEqual(['model-failing']);
    expect(JSON.stringify([foyer.logs, await desk.rows('select text from alerts')])).not.toContain('okapi');
  });

  test('a member is told, and operators are alerted without the conversation', async () => {
    const phone = newPhone();
    const desk = await foyer.workspace({ members: [{ email: 'ana@example.com', phone }] });
    desk.model.script = outOfCredit;
    expect((await desk.ask(phone, 'About the zebra merger')).text).toMatch(/ask again/);
    expect(await desk.rows('select attention, handoff_at from conversations')).toEqual([
      { attention: null, handoffAt: null },
    ]);
    expect(await desk.alerts()).toContain('member-unanswered');
    expect(JSON.stringify(await desk.rows('select * from alerts'))).not.toContain('zebra');
  });

  test('the fallback answers, and the first connection is reported', async () => {
    const spare = foyer.models.add({ api: 'openai' });
    const desk = await foyer.workspace({ models: { spare: spare.settings } });
    await desk.apply((file) => (file.models.main = { ...file.models.main, fallback: 'spare' }));
    desk.model.script = outOfCredit;
    expect((await desk.ask(newPhone(), 'Hello')).text).toBe('You said: Hello');
    expect(await desk.column('select subject from alerts')).toEqual(['main']);
  });
});

describe('when the agent must stay silent', () => {
  test('in canary it answers listed numbers and members, and keeps the rest for people', async () => {
    const [listed, member, stranger] = [newPhone(), newPhone(), newPhone()];
    const agent = { rollout: undefined, canary: [listed] };
    const desk = await foyer.workspace({ agent, members: [{ email: 'ana@example.com', phone: member }] });
    for (const phone of [listed, member, stranger]) await desk.say(phone, 'Hello');
    await desk.idle();
    expect(desk.number.sends.map((send) => send.to).sort()).toEqual([listed, member]);
    expect(await desk.column('select attention from conversations where attention is not null')).toEqual(['canary']);
  });

  test('a loop with another bot stops at the brake, with one alert, while others are served', async () => {
    const desk = await foyer.workspace();
    const bot = newPhone();
    desk.number.script = ({ to }) => void (to === bot && desk.say(bot, 'Thanks, we are away'));
    await desk.say(bot, 'Thanks, we are away');
    await expect.poll(desk.alerts).toEqual(['loop']);
    await desk.say(bot, 'Still away');
    await desk.idle();
    expect([desk.number.sends.length, desk.model.calls.length, await desk.alerts()]).toEqual([30, 30, ['loop']]);
    await desk.ask(newPhone(), 'Hello');

    desk.number.script = undefined;
    await foyer.pass(6 * MINUTE);
    await desk.ask(bot, 'A person now');
  });

  test('a member in a loop is told once', async () => {
    const phone = newPhone();
    const desk = await foyer.workspace({
      agent: { brake: { replies: 1 } },
      members: [{ email: 'ana@example.com', phone }],
    });
    for (const text of ['One', 'Two', 'Three']) await desk.say(phone, text).then(desk.idle);
    expect(desk.texts()).toEqual(['You said: One', expect.stringMatching(/ask again/)]);
  });
});

test('practice goes the same way, and reaches nothing outside but the model', async () => {
  const desk = await foyer.workspace({ agent: { rollout: 'canary' } });
  const { db, vault, pipeline } = foyer.services;
  const [agentId] = await desk.column('select id from agents');
  const practice = { agentId, imitates: 'whatsapp', as: 'customer', version: 'published' } as const;
  const run = await db.inWorkspace(desk.id, (tx) => startPractice(tx, vault, practice));
  desk.model.script = () => sleep(400, '**Welcome**');
  expect(await exchange(foyer.services, pipeline, run, 'Hello')).toMatchObject({
    parts: [{ kind: 'text', text: '*Welcome*' }],
  });
  desk.model.script = () => ({ status: 401 });
  expect((await exchange(foyer.services, pipeline, run, 'Again')).error).toBeTruthy();
  expect([desk.number.sends, desk.number.refused, desk.number.receipts, await desk.alerts()]).toEqual([[], [], [], []]);
});

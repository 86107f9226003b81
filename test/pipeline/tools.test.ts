import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { discoverTools } from '../../src/connectors/tools/connect.ts';
import { McpToolSettings } from '../../src/contract/tool.ts';
import { startPractice } from '../../src/domain/conversations/practice.ts';
import { exchange } from '../../src/pipeline/practice.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { startHttpTool, startMcpServer } from '../simulators/tools.ts';
import { gate, useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const shop = await startHttpTool();
afterAll(() => shop.close());
beforeEach(() => {
  shop.calls.length = 0;
  shop.script = undefined;
});

const input = { type: 'object', properties: { order: { type: 'string' } }, required: ['order'] };
const hasResult = ({ body }) => body.messages.at(-1).content.some(({ type }) => type === 'tool_result');

/** The model calls the tool when asked to cancel, and then repeats its result. */
async function withTool(settings = {}, name = 'cancel') {
  const cancel = {
    kind: 'http',
    url: `${shop.url}/cancel`,
    method: 'POST',
    description: 'Cancels.',
    label: 'Cancel the order',
    input,
    ...settings,
  };
  const members = [{ email: 'ana@example.com' }];
  const desk = await foyer.workspace({
    members,
    tools: { cancel: 'tools' in settings ? settings : cancel },
    agent: { tools: ['cancel'] },
  });
  desk.model.script = (call) => {
    if (hasResult(call))
      return `Result: ${call.body.messages.at(-1).content.find(({ type }) => type === 'tool_result').content}`;
    return /^Cancel/.test(call.lastText) ? { toolCalls: [{ name, input: { order: 'A_1*7' } }] } : undefined;
  };
  return { desk, phone: newPhone() };
}

describe('a tool that only reads', () => {
  test('raises an alert while its service is down or refuses the key, but not for an unknown order', async () => {
    const { desk, phone } = await withTool({ readOnly: true });
    const alerts: string[][] = [];
    for (const status of [404, 503, 404, 401, 200]) {
      shop.script = () => ({ status });
      await desk.ask(phone, 'Cancel it');
      alerts.push(await desk.alerts());
    }
    expect(alerts).toEqual([[], ['tool-failing'], [], ['tool-failing'], []]);
  });

  test('may return far more than the model takes, and this turn and the next are answered', async () => {
    const { desk, phone } = await withTool({ readOnly: true });
    shop.script = () => ({ body: `Orders: ${'🏠'.repeat(100_000)}` });
    const script = desk.model.script!;
    desk.model.script = (call) => {
      if (Buffer.byteLength(JSON.stringify(call.body)) > 100_000) return { status: 413 };
      return hasResult(call) && /^Cancel/.test(call.lastText) ? 'Found them.' : script(call);
    };
    expect((await desk.ask(phone, 'Cancel it')).text).toBe('Found them.');
    expect((await desk.ask(phone, 'Thanks')).text).toBe('You said: Thanks');
    expect(desk.lastRequest()).toContain('Orders: 🏠');
  });

  test('runs at once, for the person that Foyer knows, and is audited', async () => {
    const { desk, phone } = await withTool({ readOnly: true, subject: 'order status' });
    expect((await desk.ask(phone, 'Cancel it')).text).toContain('"ok":true');
    expect(JSON.stringify(shop.calls[0]!.headers)).toContain(phone);
    expect(desk.model.calls[0]!.system).toContain('only these topics: order status');
    expect(await desk.column("select subject from audit_log where action = 'tool.called'")).toEqual(['cancel']);
  });

  test.each([
    [true, /AED 250/],
    [false, /specialists/],
  ])('verifies its figures only if trusted (%s)', async (trusted, reply) => {
    const { desk, phone } = await withTool({ readOnly: true, trusted });
    shop.script = () => ({ body: 'The fee is AED 250.' });
    const script = desk.model.script!;
    desk.model.script = (call) => (desk.model.calls.length > 1 ? 'It is AED 250.' : script(call));
    expect((await desk.ask(phone, 'Cancel it')).text).toMatch(reply);
  });
});

describe('a tool that writes', () => {
  test('asks first, survives a restart, and runs once however often Yes is pressed', async () => {
    const { desk, phone } = await withTool();
    const question = await desk.ask(phone, 'Cancel it');
    expect([question.text, shop.calls]).toEqual([expect.stringMatching(/Cancel the order[\s\S]*order: A_1\*7/), []]);
    await foyer.restart();
    await Promise.all([desk.tap(phone, question, 'Yes'), desk.tap(phone, question, 'Yes')]);
    await desk.idle();
    expect(desk.texts()[1]).toMatch(/^Result/);
    expect((await desk.replyAfter(() => desk.tap(phone, question, 'Yes'))).text).toMatch(/no longer open/);
    expect(shop.calls.map((call) => call.body)).toEqual([{ order: 'A_1*7' }]);
  });

  test.each([
    ['Yes please', 1],
    ['نعم', 1],
    ['No', 0],
    ['لا', 0],
    ['Yes, but tomorrow', 0],
    ['ok?', 0],
  ])('takes "%s" as the answer, after which nothing is pending', async (answer, calls) => {
    const { desk, phone } = await withTool();
    for (const text of ['Cancel it', answer, 'yes']) await desk.ask(phone, text);
    expect(shop.calls).toHaveLength(calls);
  });

  test('is not run once it has expired, by an earlier button, or after a takeover', async () => {
    const { desk, phone } = await withTool();
    const expired = await desk.ask(phone, 'Cancel it');
    await foyer.pass(16 * MINUTE);
    await desk.replyAfter(() => desk.tap(phone, expired, 'Yes'));
    await desk.ask(phone, 'Cancel it');
    await desk.replyAfter(() => desk.tap(phone, expired, 'Yes'));
    const taken = await desk.ask(phone, 'Cancel it');
    await desk.staff('ana@example.com', 'take');
    await desk.tap(phone, taken, 'Yes').then(desk.idle);
    await desk.replyAfter(() => desk.staff('ana@example.com', 'handBack'));
    expect(shop.calls).toEqual([]);
  });

  test('without asking is not run for a draft that is out of date, and is told of once it has run', async () => {
    const { desk, phone } = await withTool({ confirm: false });
    const model = await desk.thinkingAbout(phone, 'Cancel it');
    await desk.say(phone, 'Actually');
    const answer = gate();
    shop.script = () => answer.passed;
    model.open();
    await expect.poll(() => shop.calls).toHaveLength(1);
    expect(desk.model.calls.map((call) => call.lastText)).toEqual(['Cancel it', 'Cancel it | Actually']);
    await desk.say(phone, 'Thanks');
    answer.open();
    await expect.poll(desk.texts).toEqual([expect.stringMatching(/^Result/), 'You said: Thanks']);
    expect(shop.calls).toHaveLength(1);
  });

  test('whose outcome is unknown is told so, and not repeated when the model tries again', async () => {
    const { desk, phone } = await withTool({ confirm: false });
    shop.script = () => 'drop';
    desk.model.script = () =>
      desk.model.calls.length < 3 ? { toolCalls: [{ name: 'cancel', input: { order: '7' } }] } : 'I am not sure.';
    await desk.ask(phone, 'Cancel it');
    expect([shop.calls.length, desk.lastRequest()]).toEqual([1, expect.stringContaining('outcome is unknown')]);
  });

  test('is not asked for again by a hand back, when the model failed after it', async () => {
    const { desk, phone } = await withTool({ confirm: false });
    desk.model.script = () => ({ status: 402 });
    await desk.ask(phone, 'Cancel it');
    desk.model.script = (call) =>
      hasResult(call) ? { status: 402 } : { toolCalls: [{ name: 'cancel', input: { order: '7' } }] };
    await desk.ask(phone, 'Please cancel it');
    expect(shop.calls).toHaveLength(1);
    expect(await desk.column('select text from messages where unanswered is not null')).toEqual([]);
    expect(await desk.column('select attention from conversations')).toEqual(['turn-failed']);
  });

  test('is not run by an "ok" to a question that never arrived', async () => {
    const { desk, phone } = await withTool();
    desk.number.script = ({ text }) => (text.includes('Cancel the order') ? { code: 131026 } : undefined);
    await desk.say(phone, 'Cancel it').then(desk.idle);
    await desk.ask(phone, 'ok');
    expect(shop.calls).toEqual([]);
  });

  test('cannot quote a price in its question', async () => {
    const { desk, phone } = await withTool({ input: { type: 'object', properties: { price: { type: 'number' } } } });
    desk.model.script = (call) =>
      hasResult(call) ? 'One moment with a specialist?' : { toolCalls: [{ name: 'cancel', input: { price: 4500 } }] };
    expect((await desk.ask(phone, 'Book it')).text).not.toContain('4500');
    expect((await desk.ask(phone, 'I will pay AED 4,500')).text).toContain('price: 4500');
  });

  test('works on an MCP server', async () => {
    const mcp = await startMcpServer();
    const tools = await discoverTools(McpToolSettings.parse(mcp.settings), foyer.services.outbound);
    const { desk, phone } = await withTool({ ...mcp.settings, tools }, 'cancel_cancel_order');
    await desk.ask(phone, 'Cancel it');
    expect((await desk.ask(phone, 'yes').finally(mcp.close)).text).toContain('is cancelled');
  });

  test('is never called from practice', async () => {
    const { desk } = await withTool({ confirm: false });
    const { db, vault, pipeline } = foyer.services;
    const [agentId] = await desk.column('select id from agents');
    const practice = {
      agentId,
      imitates: 'slack',
      as: 'customer',
      version: 'published',
      results: { cancel: 'Pretended' },
    } as const;
    const run = await db.inWorkspace(desk.id, (tx) => startPractice(tx, vault, practice));
    expect((await exchange(foyer.services, pipeline, run, 'Cancel it')).parts).toMatchObject([
      { text: 'Result: Pretended' },
    ]);
    expect(shop.calls).toEqual([]);
  });
});

import { execSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, type TestContext, test } from 'vitest';
import { startGraph } from '../simulators/graph.ts';
import { startModels } from '../simulators/models.ts';
import { startHttpTool } from '../simulators/tools.ts';
import { client, PASSWORD } from '../support/api.ts';
import { freshDatabase } from '../support/database.ts';
import { gate } from '../support/foyer.ts';
import { foyerCommand, foyerServer } from '../support/program.ts';
import { newPhone } from '../support/workspace.ts';

let graph: Awaited<ReturnType<typeof startGraph>>;
let models: Awaited<ReturnType<typeof startModels>>;
beforeAll(async () => {
  [graph, models] = await Promise.all([startGraph(), startModels()]);
});
afterAll(() => Promise.all([graph.close(), models.close()]));

async function installation({ onTestFinished }: TestContext, tools = {}) {
  const database = await freshDatabase();
  onTestFinished(database.remove);
  const [number, model] = [graph.addNumber(), models.add()];
  const env = { FOYER_DATA: database.dataDir, DATABASE_URL: database.databaseUrl };
  const path = `${database.dataDir}/workspace.yaml`;
  const agents = { desk: { model: 'main', gatherMs: 0, rollout: 'everyone', tools: Object.keys(tools) } };
  writeFileSync(
    path,
    JSON.stringify({
      slug: 'palm',
      models: { main: model.settings },
      tools,
      agents,
      channels: { sales: number.settings },
    }),
  );

  async function serve(args = ['--workspace', path]) {
    const server = await foyerServer(args, env);
    onTestFinished(() => server.kill());
    const say = async (phone, text) =>
      expect(await number.post(server.url, number.webhook.text(phone, text))).toBe(200);
    return { ...server, say };
  }
  return { number, model, env, path, serve };
}

describe('foyer serve', () => {
  // Together, as each waits ten seconds for the dead server's leases to end.
  test.concurrent('after kill -9, answers what it had acknowledged and repeats no send that went out', async (context) => {
    const { expect } = context;
    const { number, model, serve } = await installation(context);
    const [atModel, atGraph] = [Array.from({ length: 20 }, newPhone), Array.from({ length: 5 }, newPhone)];
    model.script = ({ lastText }) => (lastText === 'Think' ? 'hang' : undefined);
    number.script = () => 'accept-then-hang';
    const first = await serve();
    await Promise.all([
      ...atModel.map((phone) => first.say(phone, 'Think')),
      ...atGraph.map((phone) => first.say(phone, 'Send')),
    ]);
    await expect.poll(() => [model.calls.length, number.sends.length]).toEqual([25, 5]);
    await first.kill();

    model.script = number.script = undefined;
    const accepted = [...number.sends];
    const second = await serve();
    for (const send of accepted) await number.post(second.url, number.webhook.status(send, 'sent'));
    await expect.poll(() => number.sends.length, { timeout: 40_000 }).toBe(25);
    expect(number.sends.map((send) => send.to).sort()).toEqual([...atModel, ...atGraph].sort());
  });

  test.concurrent('after kill -9 during a confirmed tool call, does not call again, and says that the outcome is unknown', async (context) => {
    const { expect } = context;
    const shop = await startHttpTool();
    context.onTestFinished(shop.close);
    const cancel = { kind: 'http', url: shop.url, method: 'POST', description: 'Cancels.', input: { type: 'object' } };
    const { number, model, serve } = await installation(context, { cancel });
    const isToldUnknown = ({ body }) => JSON.stringify(body.messages).includes('The outcome is unknown');
    // Even once told, it asks for the call one more time.
    model.script = () =>
      model.calls.filter(isToldUnknown).length < 2 ? { toolCalls: [{ name: 'cancel', input: {} }] } : 'I am not sure.';
    shop.script = () => 'hang';
    const [first, phone] = [await serve(), newPhone()];
    await first.say(phone, 'Cancel it');
    await expect.poll(() => number.sends).toHaveLength(1);
    await number.post(first.url, number.webhook.status(number.sends[0]!, 'delivered'));
    await first.say(phone, 'Yes');
    await expect.poll(() => shop.calls).toHaveLength(1);
    await first.kill();

    await serve();
    await expect.poll(() => number.sends[1]?.text, { timeout: 40_000 }).toBe('I am not sure.');
    expect([shop.calls.length, model.calls.map(isToldUnknown)]).toEqual([1, [false, true, true]]);
  });

  test('on SIGTERM, finishes the turn under way', async (context) => {
    const { number, model, serve } = await installation(context);
    const answer = gate();
    model.script = () => answer.passed;
    const server = await serve();
    await server.say(newPhone(), 'Hello');
    await expect.poll(() => model.calls).toHaveLength(1);
    const ended = server.kill('SIGTERM');
    await expect.poll(server.output).toContain('Finishing');
    answer.open();
    expect([await ended, number.sends.length]).toEqual([0, 1]);
  });

  test('prints commands that work as printed, and names each agent in canary', {
    timeout: 120_000,
  }, async (context) => {
    const { env, serve } = await installation(context);
    const server = await serve([]);
    const [chat, apply] = server.output().match(/(?<=^ {2}).*main\.js (chat|apply) .*/gm)!;
    const shell = (command, input = '') => execSync(command, { input, encoding: 'utf8', stdio: 'pipe' });
    expect(shell(apply)).toContain('agents/layla added');
    expect(shell(apply)).toContain('already as the file says');
    expect(shell(chat, 'Hello\n2\n')).toMatch(/you> Hello\nlayla> [\s\S]*\[2\] Renting[\s\S]*you> Renting\nlayla> /);

    expect((await fetch(`${server.url}/control/apply`, { method: 'POST', body: '{}' })).status).toBe(401);
    await server.kill();
    expect((await foyerCommand(['apply', 'examples/support-desk/workspace.yaml'], env)).output).toContain(
      'agents/support added',
    );
    expect((await serve([])).output()).toMatch(/layla is in canary.*no language model[\s\S]*whatsapp is not connected/);
  });
});

test('a mistake in a file stops the command with its line, and no stack', async (context) => {
  const { env, path } = await installation(context);
  writeFileSync(path, 'slug: palm\nagents:\n  desk:\n    rollout: all\n');
  expect(await foyerCommand(['serve', '--workspace', path], env)).toEqual({
    code: 1,
    output: expect.stringMatching(/^\S+workspace.yaml:4: agents.desk.rollout: Write canary or .*everyone.\n$/),
  });
});

test('foyer invite prints the link of a member whom no admin may invite', async (context) => {
  const { env, path, serve } = await installation(context);
  const members = [{ email: 'ana@example.com', phone: '+971501234567' }];
  writeFileSync(path, JSON.stringify({ slug: 'palm', members, agents: { desk: {} } }));
  const server = await serve();
  const { output } = await foyerCommand(['invite', 'palm', 'Ana@example.com'], env);
  const account = { name: 'Ana', email: 'ana@example.com', password: PASSWORD };
  const redeemed = await client(server).post('/links/redeem', { token: output.trim().split('#')[1], account });
  expect(redeemed.body).toEqual({ slug: 'palm' });
});

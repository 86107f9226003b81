import { exec } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { startGraph } from '../simulators/graph.ts';
import { startModels } from '../simulators/models.ts';
import { startHttpTool } from '../simulators/tools.ts';
import { client, PASSWORD } from '../support/api.ts';
import { freshDatabase } from '../support/database.ts';
import { gate } from '../support/gate.ts';
import { foyerCommand, foyerServer } from '../support/program.ts';
import { SHORT_LIVED } from '../support/short-lived.ts';
import { newPhone } from '../support/workspace.ts';

// A start takes seconds, so these tests follow one installation in order: its first run, a crash, and its second.
const [graph, models, shop, database] = await Promise.all([
  startGraph(),
  startModels(),
  startHttpTool(),
  freshDatabase(),
]);
const env = { ...SHORT_LIVED, FOYER_DATA: database.dataDir, DATABASE_URL: database.databaseUrl };
let server: Awaited<ReturnType<typeof foyerServer>>;

function workspace(slug: string, { tools = {}, members = [] as object[] }) {
  const [number, model, path] = [graph.addNumber(), models.add(), `${database.dataDir}/${slug}.yaml`];
  const agents = { desk: { model: 'main', gatherMs: 0, rollout: 'everyone', tools: Object.keys(tools) } };
  const channels = { sales: number.settings };
  writeFileSync(path, JSON.stringify({ slug, members, models: { main: model.settings }, tools, agents, channels }));
  const say = async (phone, text) => expect(await number.post(server.url, number.webhook.text(phone, text))).toBe(200);
  return { number, model, path, say };
}

const cancel = { kind: 'http', url: shop.url, method: 'POST', description: 'Cancels.', input: { type: 'object' } };
const palm = workspace('palm', { members: [{ email: 'ana@example.com', phone: '+971501234567' }] });
const store = workspace('store', { tools: { cancel: { ...cancel, timeoutMs: 60_000 } } });

async function serve() {
  server = await foyerServer(['--workspace', palm.path, '--workspace', store.path], env);
}

beforeAll(serve);
afterAll(async () => {
  await server.kill();
  await Promise.all([graph.close(), models.close(), shop.close(), database.remove()]);
});

test('a mistake in a file stops the command with its line, and no stack', async () => {
  const path = `${database.dataDir}/mistaken.yaml`;
  writeFileSync(path, 'slug: palm\nagents:\n  desk:\n    rollout: all\n');
  expect(await foyerCommand(['serve', '--workspace', path], env)).toEqual({
    code: 1,
    output: expect.stringMatching(/^\S+mistaken.yaml:4: agents.desk.rollout: Write canary or .*everyone.\n$/),
  });
});

test('the command says its version', async () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(await foyerCommand(['--version'], env)).toEqual({ code: 0, output: `${version}\n` });
});

test('the commands that a start prints work as printed', async () => {
  const [chat, apply] = server.output().match(/(?<=^ {2}).*main\.js (chat|apply) .*/gm)!;
  async function shell(command, input = '') {
    const running = promisify(exec)(command, { env: { ...process.env, ...SHORT_LIVED } });
    running.child.stdin!.end(input);
    return (await running).stdout;
  }
  expect(await shell(apply)).toContain('agents/layla added');
  expect(await shell(apply)).toContain('already as the file says');
  expect(await shell(chat, 'Hello\n2\n')).toMatch(
    /you> Hello\nlayla> [\s\S]*\[2\] Renting[\s\S]*you> Renting\nlayla> /,
  );
  expect((await fetch(`${server.url}/control/apply`, { method: 'POST', body: '{}' })).status).toBe(401);
});

test('foyer invite prints the link of a member whom no admin may invite', async () => {
  const { output } = await foyerCommand(['invite', 'palm', 'Ana@example.com'], env);
  const account = { name: 'Ana', email: 'ana@example.com', password: PASSWORD };
  const redeemed = await client(server).post('/links/redeem', { token: output.trim().split('#')[1], account });
  expect(redeemed.body).toEqual({ slug: 'palm' });
});

describe('after kill -9', () => {
  const [atModel, atGraph] = [Array.from({ length: 20 }, newPhone), Array.from({ length: 5 }, newPhone)];
  const isToldUnknown = ({ body }) => JSON.stringify(body.messages).includes('The outcome is unknown');
  /** Well past the dead server's leases, which last ten seconds. */
  const PATIENT = { timeout: 60_000 };

  async function holdUpToolCall({ number, model, say }: typeof store) {
    // Even once told, it asks for the call one more time.
    model.script = () =>
      model.calls.filter(isToldUnknown).length < 2 ? { toolCalls: [{ name: 'cancel', input: {} }] } : 'I am not sure.';
    shop.script = () => 'hang';
    const phone = newPhone();
    await say(phone, 'Cancel it');
    await vi.waitUntil(() => number.sends.length === 1, PATIENT);
    await number.post(server.url, number.webhook.status(number.sends[0]!, 'delivered'));
    await say(phone, 'Yes');
    await vi.waitUntil(() => shop.calls.length === 1, PATIENT);
  }

  async function holdUpTurnsAndSends({ number, model, say }: typeof palm) {
    model.script = ({ lastText }) => (lastText === 'Think' ? 'hang' : undefined);
    number.script = () => 'accept-then-hang';
    await Promise.all([...atModel.map((phone) => say(phone, 'Think')), ...atGraph.map((phone) => say(phone, 'Send'))]);
    await vi.waitUntil(() => model.calls.length === 25 && number.sends.length === 5, PATIENT);
  }

  let applied: { output: string };
  beforeAll(async () => {
    await Promise.all([holdUpToolCall(store), holdUpTurnsAndSends(palm)]);
    await server.kill();
    palm.model.script = palm.number.script = undefined;
    applied = await foyerCommand(['apply', 'examples/support-desk/workspace.yaml'], env);
    await serve();
  });

  test('foyer apply works with no server, and the next start names each agent in canary', () => {
    expect(applied.output).toContain('agents/support added');
    expect(server.output()).toMatch(/layla is in canary.*no language model[\s\S]*whatsapp is not connected/);
  });

  test('it answers what it had acknowledged, and repeats no send that went out', async () => {
    const { number } = palm;
    for (const send of number.sends.slice(0, 5)) await number.post(server.url, number.webhook.status(send, 'sent'));
    await expect.poll(() => number.sends.length, PATIENT).toBe(25);
    expect(number.sends.map((send) => send.to).sort()).toEqual([...atModel, ...atGraph].sort());
  });

  test('it does not make a confirmed tool call again, and says that the outcome is unknown', async () => {
    await expect.poll(() => store.number.sends[1]?.text, PATIENT).toBe('I am not sure.');
    expect([shop.calls.length, store.model.calls.map(isToldUnknown)]).toEqual([1, [false, true, true]]);
  });
});

test('on SIGTERM, it finishes the turn under way', async () => {
  const { number, model, say } = palm;
  const [answer, phone, calls] = [gate(), newPhone(), model.calls.length];
  model.script = () => answer.passed;
  await say(phone, 'Hello');
  await expect.poll(() => model.calls).toHaveLength(calls + 1);
  const ended = server.kill('SIGTERM');
  await expect.poll(server.output).toContain('Finishing');
  answer.open();
  expect([await ended, number.sentTo(phone).length]).toEqual([0, 1]);
});

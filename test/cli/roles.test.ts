import { writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../../src/cli/settings.ts';
import { startGraph } from '../simulators/graph.ts';
import { startModels } from '../simulators/models.ts';
import { freshDatabase, onServer, SERVER_URL } from '../support/database.ts';
import { gate } from '../support/gate.ts';
import { foyerServer } from '../support/program.ts';
import { newPhone } from '../support/workspace.ts';

test('a split role needs PostgreSQL, and a worker needs the public address', () => {
  const DATABASE_URL = 'postgres://127.0.0.1/foyer';
  expect(() => readSettings({ FOYER_ROLE: 'http' })).toThrow(/embedded database.*DATABASE_URL/);
  expect(() => readSettings({ FOYER_ROLE: 'worker', DATABASE_URL })).toThrow(/FOYER_PUBLIC_URL/);
  expect(() => readSettings({ FOYER_ROLE: 'web', DATABASE_URL })).toThrow('FOYER_ROLE: Write all, http or worker.');
  expect(readSettings({ FOYER_ROLE: 'all' }).role).toBe('all');
  expect(readSettings({ FOYER_ROLE: 'http', DATABASE_URL }).role).toBe('http');
});

test.runIf(SERVER_URL)('one process takes messages in, and another answers them and drains on SIGTERM', async () => {
  const [database, graph, models] = await Promise.all([freshDatabase(), startGraph(), startModels()]);
  onTestFinished(() => Promise.all([graph.close(), models.close(), database.remove()]));
  const [number, model] = [graph.addNumber(), models.add()];
  const path = `${database.dataDir}/workspace.yaml`;
  const agents = { desk: { model: 'main', gatherMs: 0, rollout: 'everyone' } };
  const channels = { sales: number.settings };
  writeFileSync(path, JSON.stringify({ slug: 'palm', models: { main: model.settings }, agents, channels }));
  async function serve(args, env) {
    const server = await foyerServer(args, {
      FOYER_DATA: database.dataDir,
      DATABASE_URL: database.databaseUrl,
      ...env,
    });
    onTestFinished(() => server.kill());
    return server;
  }
  const say = ({ url }) => number.post(url, number.webhook.text(newPhone(), 'Hello'));
  const waiting = async () =>
    (await onServer("select from foyer.messages where unanswered = 'waiting'", database.databaseUrl)).rowCount;

  const http = await serve(['--workspace', path], { FOYER_ROLE: 'http' });
  expect(await say(http)).toBe(200);
  const worker = await serve([], { FOYER_ROLE: 'worker', FOYER_PUBLIC_URL: http.url });
  await expect.poll(() => number.sends).toHaveLength(1);
  expect((await fetch(`${worker.url}/healthz`)).status).toBe(200);
  expect([await say(worker), (await fetch(`${worker.url}/api/v1/openapi.json`)).status]).toEqual([404, 404]);

  const answer = gate();
  model.script = () => answer.passed;
  await say(http);
  await expect.poll(() => model.calls).toHaveLength(2);
  const ended = worker.kill('SIGTERM');
  await expect.poll(worker.output).toContain('Finishing');
  answer.open();
  expect([await ended, number.sends.length]).toEqual([0, 2]);

  expect(await say(http)).toBe(200);
  expect(await http.kill('SIGTERM')).toBe(0);
  expect(http.output()).not.toContain('"msg":"turn"');
  expect([await waiting(), model.calls.length]).toEqual([1, 2]);
});

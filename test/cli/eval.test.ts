import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startModels } from '../simulators/models.ts';
import { foyerCommand, launch } from '../support/program.ts';
import { SHORT_LIVED } from '../support/short-lived.ts';

async function project() {
  const [models, folder] = [await startModels(), mkdtempSync(join(tmpdir(), 'foyer-eval-'))];
  onTestFinished(() => models.close().then(() => rmSync(folder, { recursive: true })));
  const [main, other] = [models.add(), models.add({ api: 'openai' })];
  const [suite, workspace, out] = [`${folder}/suite.yaml`, `${folder}/workspace.yaml`, `${folder}/out`];
  const connections = { main: main.settings, other: other.settings };
  writeFileSync(workspace, JSON.stringify({ slug: 'palm', models: connections, agents: { desk: { model: 'main' } } }));
  writeFileSync(suite, 'scenarios:\n  - key: greets\n    steps: [say: Hello]\n    expect: { lacks: [away] }\n');
  const run = (...more: string[]) =>
    foyerCommand(['eval', suite, '--workspace', workspace, '--out', out, ...more], SHORT_LIVED);
  return { main, other, folder, suite, workspace, out, run };
}

test('exits with 0 on a pass, and with 1 when another model fails, which it compares', async () => {
  const { other, out, run } = await project();
  expect(await run()).toEqual({ code: 0, output: expect.stringMatching(/1\/1 {2}Passed +greets[\s\S]*no judge/) });
  expect(readdirSync(out)).toEqual(['report.html', 'report.json', 'report.md', 'report.xml']);

  other.script = () => 'Go away.';
  expect(await run('--model', 'other')).toEqual({ code: 1, output: expect.stringContaining('Newly failing: greets') });
  expect(readFileSync(`${out}/report.md`, 'utf8')).toContain('| Hello | You said: Hello | Go away. |');
});

test('exits with 1 when a scenario is not judged', async () => {
  const { run } = await project();
  expect(await run('--judge', 'other')).toEqual({ code: 1, output: expect.stringContaining('Not judged') });
});

test('refuses a mistake before any model is called, and with no stack', async () => {
  const { main, suite, run } = await project();
  const refusal = (pattern: RegExp) => ({ code: 1, output: expect.stringMatching(pattern) });
  expect(await run('--compare', suite)).toEqual(refusal(/^\S+ is not a report of foyer eval.*\n$/));
  writeFileSync(suite, 'scenarios:\n  - key: greets\n    steps: [sya: Hello]\n');
  expect(await run()).toEqual(refusal(/^\S+suite.yaml:3: .*sya: Foyer has no such key/));
  expect(main.calls).toEqual([]);
});

test('Ctrl-C leaves no database behind', async () => {
  const { folder, suite, workspace, out } = await project();
  const databases = () => readdirSync(folder).filter((name) => name.startsWith('foyer-'));
  const { child, ended } = launch(['eval', suite, '--workspace', workspace, '--out', out], { TMPDIR: folder });
  await expect.poll(databases).toHaveLength(1);
  child.kill('SIGINT');
  await ended;
  expect(databases()).toEqual([]);
});

import { existsSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { askServer, leaveControlFile } from '../../src/cli/control-file.ts';
import { resetPassword } from '../../src/cli/one-time-links.ts';
import { readSettings } from '../../src/cli/settings.ts';
import { withPlatform } from '../../src/cli/with-platform.ts';
import { startLeadRat } from '../simulators/crm/leadrat.ts';
import { freshDatabase } from '../support/database.ts';
import { useFoyer } from '../support/foyer.ts';
import { listen } from '../support/http.ts';
import { useCrm } from '../support/leads.ts';
import { foyerCommand } from '../support/program.ts';
import { SHORT_LIVED } from '../support/short-lived.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const doctor = (env) => foyerCommand(['doctor'], { ...SHORT_LIVED, ...env });

test('beside a running server, it passes what works and says how to mend what does not', async () => {
  const crm = await useCrm(startLeadRat);
  const desk = await foyer.workspace({ crm: crm.settings });
  await desk.ask(newPhone(), 'Hello');
  await desk.idle();
  const { sales } = desk.file.channels;
  await desk.apply((file) => delete file.channels.sales);
  const env = { FOYER_DATA: foyer.settings.dataDir, DATABASE_URL: foyer.settings.databaseUrl };
  const well = await doctor(env);
  expect(well.output).toMatch(/ok +Server[\s\S]*WARNING +Public address[\s\S]*ok +Role[\s\S]*ok +Model main/);
  expect(well.output).toMatch(/ok +CRM \/ Access[\s\S]*Nothing is stuck/);
  expect(well.code).toBe(0);

  await desk.apply((file) => {
    file.channels.sales = { ...sales, accessToken: 'not-the-token' };
    file.models.main.apiKey = 'not-the-key';
  });
  await desk.rows(
    "update deliveries set state = 'queued', due_at = now() + '1 day', created_at = now() - interval '2 hours'",
  );
  const ill = await doctor(env);
  expect(ill.output).toMatch(/PROBLEM +Channel sales \/ Access token: .*\n +To mend it: /);
  expect(ill.output).toMatch(/PROBLEM +Model main: .*\n +To mend it: /);
  expect(ill.output).toMatch(/PROBLEM +Waiting deliveries: 1, the oldest for 2 hours.\n +To mend it: /);
  expect(ill.output).not.toMatch(/not-the-/);
  expect(ill.code).toBe(1);
});

test('with no server, it names what would stop one, and makes no database', async () => {
  const { dataDir, databaseUrl, remove } = await freshDatabase();
  onTestFinished(remove);
  const failure = (cause) => ({ code: 1, output: expect.stringMatching(cause) });
  expect(await doctor({ PORT: 'eighty' })).toEqual(failure(/PROBLEM.*PORT: Use a port number/));
  expect(await doctor({ FOYER_DATA: `${dataDir}/typo` })).toEqual(failure(/PROBLEM.*Foyer has never run on/));
  const mistyped = readSettings({ FOYER_DATA: `${dataDir}/typo` });
  await expect(resetPassword(mistyped, 'ana@example.com')).rejects.toThrow('Foyer has never run on');
  expect(existsSync(`${dataDir}/typo`)).toBe(false);

  writeFileSync(`${dataDir}/file`, '');
  const onFile = readSettings({ FOYER_DATA: `${dataDir}/file` });
  await expect(withPlatform(onFile, async () => {})).rejects.toThrow(/Could not use \S+ as the data folder/);

  const env = { FOYER_DATA: dataDir, DATABASE_URL: databaseUrl };
  await withPlatform(readSettings(env), async () => {});
  expect(await doctor({ ...env, FOYER_SECRET_KEY: 'another-key-altogether' })).toEqual(failure(/is not the key/));
  expect(await doctor(env)).toEqual({ code: 0, output: expect.stringMatching(/ok +Secret key/) });
});

test("a running server's refusal is shown, and not taken for its absence", async () => {
  const stranger = { slug: 'nowhere', email: 'ana@example.com' };
  await expect(askServer(foyer.settings.dataDir, 'invite', stranger)).rejects.toThrow('There is no such workspace');
});

test("another program on a crashed server's port is sent no workspace file", async () => {
  const bodies: string[] = [];
  const other = await listen((_request, bytes, response) => {
    bodies.push(bytes.toString());
    response.end('{}');
  });
  const { dataDir, remove } = await freshDatabase();
  onTestFinished(() => other.close().then(remove));
  await leaveControlFile(dataDir, { url: other.url, token: 'of-the-dead' });
  expect(await askServer(dataDir, 'apply', { apiKey: 'secret' })).toBeUndefined();
  expect(bodies.join('')).toBe('');
});

import { expect, test } from 'vitest';
import { saveAgent } from '../../src/domain/agents/agents.ts';
import { listModels, saveModel } from '../../src/domain/models/models.ts';
import { addMember } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const inside = (desk, work) => foyer.services.db.inWorkspace<any>(desk.id, work);
const mainModel = async (desk) => (await inside(desk, (tx) => listModels(tx, foyer.services.vault)))[0].settings;

test('applying a file again changes nothing', async () => {
  const desk = await foyer.workspace({ members: [{ email: 'ana@example.com', phone: newPhone() }] });
  const log = await desk.rows('select * from audit_log');
  expect((await desk.apply()).changes).toEqual([]);
  expect(await desk.rows('select * from audit_log')).toEqual(log);
});

test('a webhook that was removed in the console comes back whole when its entry changes, and can be dropped', async () => {
  const hook = { url: 'https://hooks.example.com/a' };
  const desk = await foyer.workspace({ webhooks: { changed: { ...hook }, dropped: hook, same: hook } });
  const owner = await addMember(foyer, desk);
  for (const key of Object.keys(desk.file.webhooks)) await owner.delete(`/webhooks/${key}`);
  await desk.apply(({ webhooks }) => {
    webhooks.changed.events = ['lead.created'];
    delete webhooks.dropped;
  });
  expect((await owner.get('/webhooks')).body).toMatchObject([{ key: 'changed', enabled: true, settings: hook }]);
});

test('only what changed in the file is written, so other edits stay', async () => {
  const desk = await foyer.workspace({ agent: { instructions: 'From the file', topics: ['Buying'] } });
  await inside(desk, (tx) => saveAgent(tx, 'ana@example.com', 'desk', { instructions: 'From the console' }));
  await desk.apply((file) => {
    file.agents.desk.topics = ['Renting'];
    file.channels.sales.accessToken = desk.number.accessToken = 'rotated';
  });
  await desk.ask(newPhone(), 'Hello');
  expect(desk.model.calls[0]!.system).toMatch(/From the console/);
  expect(desk.model.calls[0]!.system).toMatch(/Renting/);
  expect(await desk.column("select config ->> 'instructions' from versions order by number")).toEqual([
    'From the file',
    'From the console',
    'From the console',
  ]);
});

test('what is dropped is switched off and kept, and comes back with its history', async () => {
  const desk = await foyer.workspace();
  const phone = newPhone();
  await desk.ask(phone, 'First');
  const { sales } = desk.file.channels;
  await desk.apply((file) => delete file.channels.sales);
  expect(await desk.number.post(foyer.url, desk.number.webhook.text(phone, 'Nobody there'))).toBe(401);
  await desk.apply((file) => (file.channels.sales = sales));
  await desk.ask(phone, 'Second');
  expect(await desk.transcript()).toHaveLength(4);
});

test("the file's scenarios follow it, and those written or edited in the console stay", async () => {
  const saying = (key, say) => ({ key, steps: [{ say }] });
  const suite = ['changed', 'dropped', 'edited'].map((key) => saying(key, 'First'));
  const desk = await foyer.workspace({ scenarios: { desk: suite } });
  const admin = await addMember(foyer, desk);
  const save = (key, replaces?) =>
    admin.post('/agents/desk/scenarios', { yaml: JSON.stringify(saying(key, 'Console')), replaces });
  const said = () => desk.column("select key || ' ' || (scenario #>> '{steps,0,say}') from scenarios order by key");
  const listed = async () => (await admin.get('/agents/desk/scenarios')).body.scenarios.map(({ key }) => key);

  await save('edited', 'edited');
  await save('own');
  await desk.apply((file) => (file.scenarios.desk = [saying('changed', 'Second'), suite[2]]));
  expect(await said()).toEqual(['changed Second', 'dropped First', 'edited Console', 'own Console']);
  expect(await listed()).toEqual(['changed', 'edited', 'own']);

  await desk.apply((file) => (file.scenarios.desk = suite));
  expect(await listed()).toEqual(['changed', 'dropped', 'edited', 'own']);
});

test('a file that cannot be applied whole is not applied at all', async () => {
  const apiKey = crypto.randomUUID();
  await foyer.workspace({ members: [{ email: 'ana@example.com', apiKey }] });
  const desk = await foyer.workspace();
  const applying = desk.apply((file) =>
    Object.assign(file, { name: 'Renamed', members: [{ email: 'ben@example.com', apiKey }] }),
  );
  await expect(applying).rejects.toThrow(/in use already/);
  expect(await desk.column("select settings ->> 'name' from workspaces")).toEqual(['Palm Realty']);
});

test('secrets are stored in no readable form', async () => {
  const apiKey = crypto.randomUUID();
  const desk = await foyer.workspace({ members: [{ email: 'ana@example.com', apiKey }] });
  const tables = await desk.column("select tablename from pg_tables where schemaname = 'foyer'");
  let stored = '';
  for (const table of tables) stored += JSON.stringify(await desk.rows(`select * from "${table}"`));
  const { accessToken, appSecret, verifyToken, phoneNumberId } = desk.number.settings;
  expect(stored).toContain(phoneNumberId);
  for (const secret of [apiKey, accessToken, appSecret, verifyToken, desk.model.settings.apiKey])
    expect(stored).not.toContain(secret);
});

test("a new host clears a connection's secrets, unless they are given again", async () => {
  const desk = await foyer.workspace();
  const { apiKey, baseUrl } = desk.model.settings;
  const edit = (patch) => inside(desk, (tx) => saveModel(tx, foyer.services.vault, 'ana@example.com', 'main', patch));
  await edit({ baseUrl: `${baseUrl}/v1` });
  expect((await mainModel(desk)).apiKey).toBe(apiKey);
  await edit({ baseUrl: 'https://elsewhere.example' });
  expect((await mainModel(desk)).apiKey).toBe('');
  await desk.apply((file) => (file.models.main = { ...file.models.main, baseUrl: 'https://moved.example' }));
  expect(await mainModel(desk)).toMatchObject({ apiKey, baseUrl: 'https://moved.example' });
});

test('a token rotated in the file never goes to a host that was set elsewhere', async () => {
  const desk = await foyer.workspace();
  const { baseUrl } = desk.model.settings;
  await inside(desk, (tx) =>
    saveModel(tx, foyer.services.vault, 'ana@example.com', 'main', { baseUrl: 'https://elsewhere.example' }),
  );
  await desk.apply((file) => (file.models.main = { ...file.models.main, apiKey: 'rotated' }));
  expect(await mainModel(desk)).toMatchObject({ apiKey: 'rotated', baseUrl });
});

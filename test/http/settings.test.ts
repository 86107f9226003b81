import { describe, expect, onTestFinished, test } from 'vitest';
import { startSlack } from '../simulators/slack.ts';
import { addMember } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();

async function open(options = {}) {
  const desk = await foyer.workspace(options);
  return { desk, admin: await addMember(foyer, desk, { role: 'admin' }) };
}

describe('general settings', () => {
  test('keep what a change leaves out, and null puts back a default', async () => {
    const { admin } = await open({ monthlyBudget: 50 });
    await admin.patch('/settings', { texts: { apology: { fr: 'Désolé' } } });
    const kept = { timezone: 'Asia/Dubai', texts: { apology: { fr: 'Désolé' } } };
    expect((await admin.get('/settings')).body).toMatchObject({ ...kept, monthlyBudget: 50 });

    await admin.patch('/settings', { monthlyBudget: null });
    const { body } = await admin.get('/settings');
    expect(body).toMatchObject(kept);
    expect(body.monthlyBudget).toBeUndefined();
  });

  test('refuse an unknown time zone, and a connection that cannot make embeddings', async () => {
    const { admin } = await open({ models: { vectors: { api: 'openai' } } });
    expect((await admin.patch('/settings', { timezone: 'Dubai' })).body.error.fields).toHaveProperty('timezone');
    expect((await admin.patch('/settings', { embeddings: 'main' })).status).toBe(400);
    expect((await admin.patch('/settings', { embeddings: 'vectors' })).status).toBe(204);
  });
});

describe('a model connection', () => {
  test('is added and tried, and its key is never shown', async () => {
    const { admin } = await open();
    const model = foyer.models.add();
    model.script = () => 'Hello there';
    await admin.post('/models', { key: 'second', ...model.settings, prices: { input: 1000, output: 0 } });
    expect((await admin.post('/models/second/test')).body).toMatchObject({ ok: true, text: 'Hello there', cost: 0.1 });
    expect((await admin.get('/overview')).body.budget.spent).toBeCloseTo(0.1);

    const { body } = await admin.get('/models');
    expect(body).toMatchObject([{ agents: ['desk'] }, { key: 'second', agents: [], secrets: { apiKey: true } }]);
    expect(JSON.stringify([body, (await admin.get('/audit-log')).body])).not.toContain(model.settings.apiKey);
    expect((await admin.post('/models', { key: 'second' })).status).toBe(409);
  });

  test('keeps its key through a change, but not to another host', async () => {
    const { desk, admin } = await open();
    await admin.patch('/models/main', { baseUrl: `${foyer.models.url}/v1`, timeoutMs: 9000 });
    expect((await admin.post('/models/main/test')).body.ok).toBe(true);
    desk.model.script = () => ({ status: 401 });
    expect((await admin.post('/models/main/test')).body).toMatchObject({
      ok: false,
      text: expect.stringContaining('401'),
    });

    await admin.patch('/models/main', { baseUrl: 'https://elsewhere.example' });
    expect((await admin.get('/models')).body).toMatchObject([
      { secrets: { apiKey: false }, settings: { timeoutMs: 9000 } },
    ]);
  });

  test('falls back only on another that exists', async () => {
    const { admin } = await open({ models: { spare: {} } });
    const statusOf = async (fallback) => (await admin.patch('/models/main', { fallback })).status;
    expect([await statusOf('main'), await statusOf('nothing'), await statusOf('spare')]).toEqual([400, 400, 204]);
    expect((await admin.patch('/models/nothing', {})).status).toBe(404);
  });
});

describe('a WhatsApp channel', () => {
  const stateOf = async (admin, key) =>
    (await admin.get('/channels')).body.channels.find((each) => each.key === key).state;

  test('is added, connected, checked and switched off', async () => {
    const { admin } = await open();
    const number = foyer.graph.addNumber();
    const { kind, ...settings } = number.settings;
    await admin.post('/channels', { key: 'second', kind, agent: 'desk' });
    expect(await stateOf(admin, 'second')).toBe('not-connected');

    await admin.patch('/channels/second', settings);
    const { body } = await admin.get('/channels');
    const callbackUrl = `${foyer.url}/webhooks/whatsapp`;
    expect(body.channels[1]).toMatchObject({ state: 'connected', callbackUrl, secrets: { appSecret: true } });
    for (const secret of ['accessToken', 'appSecret', 'verifyToken']) {
      expect(JSON.stringify(body)).not.toContain(settings[secret]);
    }
    await number.post(foyer.url, number.webhook.text(newPhone(), 'Hello'));
    await expect.poll(() => number.sends.length).toBe(1);

    Object.assign(number.app, { callbackUrl, subscribed: false });
    const troubles = (await admin.post('/channels/second/check')).body.filter(({ state }) => state !== 'ok');
    expect(troubles).toMatchObject([{ title: 'App subscribed', mend: expect.any(String) }]);

    await admin.patch('/channels/second', { enabled: false });
    expect(await stateOf(admin, 'second')).toBe('off');
  });

  test('that was paused sends what waited once it is resumed', async () => {
    const { desk, admin } = await open();
    desk.number.accessToken = 'another';
    await desk.say(newPhone(), 'Hello');
    await expect.poll(() => stateOf(admin, 'sales')).toBe('paused');

    desk.number.accessToken = desk.number.settings.accessToken;
    await desk.replyAfter(() => admin.post('/channels/sales/resume'));
    expect([await stateOf(admin, 'sales'), await desk.alerts()]).toEqual(['connected', []]);
  });
});

test('a Slack channel shows its manifest, and is checked', async () => {
  const { desk, admin } = await open();
  const slack = await startSlack();
  onTestFinished(async () => void (await slack.close()));
  const { kind, ...settings } = slack.addApp().settings;
  await admin.post('/channels', { key: 'team', kind, agent: 'desk' });
  const [, team] = (await admin.get('/channels')).body.channels;
  expect(team).toMatchObject({ state: 'not-connected', callbackUrl: `${foyer.url}/webhooks/slack/${desk.slug}/team` });
  expect(JSON.parse(team.manifest).settings.event_subscriptions.request_url).toBe(team.callbackUrl);

  await admin.patch('/channels/team', settings);
  expect((await admin.post('/channels/team/check')).body[0]).toMatchObject({ title: 'Bot token', state: 'ok' });
  expect(JSON.stringify((await admin.get('/channels')).body)).not.toContain(settings.botToken);
  expect((await admin.patch('/channels/team', { phoneNumberId: '1' })).status).toBe(400);
});

test('an address with a password in it is refused, as it would be shown, and never sent', async () => {
  const owner = await addMember(foyer, await foyer.workspace());
  const change = (baseUrl: string) => owner.patch('/models/main', { baseUrl });
  expect((await change('https://ana:zebra@llm.example.com/v1')).body.error.fields.baseUrl).toMatch(/password/);
  expect((await change('https://llm.example.com/@ana/v1?to=ana@example.com')).status).toBe(204);
  expect((await change('llm example')).status).toBe(400);
});

test('of several edits of a connection at once, none is lost', async () => {
  const url = 'https://hooks.example.com/';
  const owner = await addMember(foyer, await foyer.workspace({ crm: { kind: 'leadrat' }, webhooks: { crm: { url } } }));
  const crm = { tenant: 'palm', timeoutMs: 500, leadSource: 'chat' };
  const webhook = { url: `${url}new`, events: ['lead.created'] };
  const apart = (path: string, edits: object) =>
    Promise.all(Object.entries(edits).map(([field, value]) => owner.patch(path, { [field]: value })));
  await apart('/crm', crm);
  await apart('/webhooks/crm', webhook);
  expect((await owner.get('/crm')).body.settings).toMatchObject(crm);
  expect((await owner.get('/webhooks')).body[0].settings).toEqual(webhook);
});

test('the audit log is paged and filtered', async () => {
  const { admin } = await open();
  for (const name of ['One', 'Two', 'Three']) await admin.patch('/settings', { name });
  await admin.patch('/models/main', { timeoutMs: 9000 });
  const list = async (query) => (await admin.get(`/audit-log?${new URLSearchParams(query)}`)).body;

  const mine = { area: 'settings', search: admin.email.toUpperCase(), limit: 3 };
  const first = await list(mine);
  expect(first.items.map(({ action }) => action)).toEqual(['model.changed', 'workspace.changed', 'workspace.changed']);
  expect(await list({ ...mine, cursor: first.next })).toMatchObject({
    items: [{ detail: { fields: ['name'] } }],
    next: null,
  });
  expect((await list({ search: '%' })).items).toEqual([]);
});

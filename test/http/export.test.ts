import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WorkspaceFile } from '../../src/contract/workspace-file.ts';
import { applyWorkspaceFile } from '../../src/domain/workspaces/apply.ts';
import { readYaml } from '../../src/platform/yaml.ts';
import { addMember } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';

const foyer = useFoyer();
const read = (text: string, variables = {}) => readYaml(WorkspaceFile, { name: 'export', text, variables });
const variable = (inner: string) => `\${${inner}}`;

test('an export applies again to an equal workspace, and holds no secret', async () => {
  const ANA_KEY = 'a-key-of-at-least-24-characters';
  const desk = await foyer.workspace({
    monthlyBudget: 40,
    followUps: { enabled: true, templates: { ar: { name: 'nudge', language: 'ar' } } },
    models: { local: { api: 'openai', baseUrl: foyer.models.url, model: 'small' } },
    embeddings: 'local',
    transcription: 'local',
    texts: { apology: { ar: 'عذرًا', no: 'Beklager' } },
    members: [{ email: 'ana@example.com', name: 'آنا', role: 'owner', phone: '+971501234567', apiKey: ANA_KEY }],
    agent: { name: 'Layla', instructions: `Never say ${variable('HOME')}.\n  Be kind. `, topics: ['true', '007'] },
    officeHours: [{ days: ['mon'], from: '09:00', to: '17:30' }],
    tools: {
      orders: {
        kind: 'http',
        url: 'https://shop.example/orders',
        description: 'Finds an order.',
        headers: { 'X-Api-Key': 'the-shop-key' },
      },
    },
    crm: {
      kind: 'leadrat',
      baseUrl: 'https://crm.example',
      tenant: 'palm',
      apiKey: 'the-crm-key',
      secretKey: 'the-crm-secret',
    },
    consultants: { omar: { name: 'Omar', languages: ['ar'] } },
    webhooks: { sheet: { url: 'https://sheet.example', accessToken: 'the-sheet-token' } },
    recruiter: 'jobs@example.com',
    knowledge: [
      { key: 'fees', title: 'Fees', text: 'Our fee is 2%.', verified: true },
      { key: 'old', title: 'قديم', text: '# Old\n\nGone.', enabled: false, audience: 'members' },
    ],
  });
  const admin = await addMember(foyer, desk, { role: 'admin' });
  const { body: text } = await admin.get('/export');

  const { accessToken, appSecret, verifyToken } = desk.number.settings;
  const secrets = {
    MEMBER_ANA_EXAMPLE_COM_API_KEY: ANA_KEY,
    TOOL_ORDERS_X_API_KEY: 'the-shop-key',
    CRM_API_KEY: 'the-crm-key',
    CRM_SECRET_KEY: 'the-crm-secret',
    WEBHOOK_SHEET_ACCESS_TOKEN: 'the-sheet-token',
    MODEL_MAIN_API_KEY: desk.model.settings.apiKey,
    CHANNEL_SALES_ACCESS_TOKEN: accessToken,
    CHANNEL_SALES_APP_SECRET: appSecret,
    CHANNEL_SALES_VERIFY_TOKEN: verifyToken,
  };
  for (const secret of Object.values(secrets)) expect(text).not.toContain(secret);
  const original = WorkspaceFile.parse(desk.file);
  // So that a section added to the file is added here, and then to the export.
  expect(Object.keys(WorkspaceFile.shape).filter((section) => !(section in desk.file))).toEqual([]);
  const members = [expect.objectContaining({ email: admin.email }), ...original.members];
  expect(read(text, secrets)).toEqual({ ...original, members });

  const { db, vault } = foyer.services;
  // No two workspaces can have one member's key.
  secrets.MEMBER_ANA_EXAMPLE_COM_API_KEY += '-2';
  const file = { ...read(text, secrets), slug: 'twin' };
  const { workspaceId } = await db.transaction((tx) => applyWorkspaceFile(tx, vault, 'command line', file));
  const twin = await addMember(foyer, { id: workspaceId, slug: 'twin' }, { role: 'admin', email: admin.email });
  expect(read((await twin.get('/export')).body, secrets)).toEqual(file);
});

test("people's text is never read as a variable", async () => {
  const desk = await foyer.workspace();
  const admin = await addMember(foyer, desk);
  const pieces = fc.constantFrom('$', '${', '}', 'A', ':-', ' ', '\n', '#', variable('A'), variable('B:-x'));
  const texts = fc.sample(fc.string({ unit: pieces, minLength: 1 }), 300).map((text) => `x${text}x`);
  await desk.apply((file) => (file.agents.desk.offTopic = texts));
  expect(read((await admin.get('/export')).body, { A: 'leaked' }).agents.desk?.offTopic).toEqual(texts);
});

test('what is switched off is left out unless it is referred to, and no two secrets share a name', async () => {
  const desk = await foyer.workspace({ models: { 'a-b': {}, a_b: {}, spare: {} } });
  const admin = await addMember(foyer, desk);
  for (const path of ['/models/main', '/models/spare', '/channels/sales']) await admin.patch(path, { enabled: false });
  const { models, channels } = read((await admin.get('/export')).body, { MODEL_A_B_API_KEY: 'one' });
  expect([Object.keys(models).sort(), channels]).toEqual([['a-b', 'a_b', 'main'], {}]);
  expect(Object.values(models).filter(({ apiKey }) => apiKey)).toHaveLength(1);
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { WorkspaceFile } from '../../src/contract/workspace-file.ts';
import { applyWorkspaceFile } from '../../src/domain/workspaces/apply.ts';
import { readYaml } from '../../src/platform/yaml.ts';
import { addMember, client } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';

const foyer = useFoyer();
const read = (text: string, variables = {}) => readYaml(WorkspaceFile, { name: 'export', text, variables });
const variable = (inner: string) => `\${${inner}}`;

test('an export applies again to an equal workspace, and holds no secret', async () => {
  const ANA_KEY = 'a-key-of-at-least-24-characters';
  const desk = await foyer.workspace({
    judge: 'main',
    evalBar: 90,
    retentionDays: 365,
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
    matters: [{ key: 'harbour', name: 'Harbour lease', members: ['ana@example.com'], restricted: true }],
    knowledge: [
      { key: 'fees', title: 'Fees', text: 'Our fee is 2%.', verified: true },
      { key: 'old', title: 'قديم', text: '# Old\n\nGone.', enabled: false, audience: 'members' },
    ],
    scenarios: {
      desk: [
        { key: 'fees', steps: [{ say: `What of ${variable('HOME')}?` }], expect: { contains: ['007'] } },
        { key: 'lease', as: 'member', matter: 'harbour', steps: [{ say: 'Rent?' }] },
      ],
    },
  });
  const exportOf = async (slug: string, key: string) =>
    (await client(foyer, { authorization: `Bearer ${key}` }).get(`/workspaces/${slug}/export`)).body;
  const text = await exportOf(desk.slug, ANA_KEY);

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
  expect(read(text, secrets)).toEqual(original);

  const { db, vault } = foyer.services;
  // No two workspaces can have one member's key.
  secrets.MEMBER_ANA_EXAMPLE_COM_API_KEY += '-2';
  const file = { ...read(text, secrets), slug: 'twin' };
  await db.transaction((tx) => applyWorkspaceFile(tx, vault, 'command line', file));
  expect(read(await exportOf('twin', secrets.MEMBER_ANA_EXAMPLE_COM_API_KEY), secrets)).toEqual(file);
});

test('an export names neither a matter that its maker is not in, nor a member who was removed', async () => {
  const [ana, omar] = ['ana@example.com', 'omar@example.com'];
  const desk = await foyer.workspace({
    members: [{ email: ana }, { email: omar }],
    agent: { access: 'members', members: [ana, omar], escalation: { assignee: omar } },
    matters: [{ key: 'harbour', name: 'Harbour lease', members: [ana] }],
    scenarios: { desk: [{ key: 'lease', as: 'member', matter: 'harbour', steps: [{ say: 'Rent?' }] }] },
  });
  const owner = await addMember(foyer, desk);
  await owner.delete(`/members/${(await desk.column('select id from members where email = $1', omar))[0]}`);
  const { body: text } = await owner.get('/export');
  expect(text).not.toMatch(/harbour|omar/i);
  expect(read(text).agents.desk?.members).toEqual([ana]);
});

test("people's text is never read as a variable", async () => {
  const desk = await foyer.workspace();
  const admin = await addMember(foyer, desk);
  const pieces = fc.constantFrom('$', '${', '}', 'A', ':-', ' ', '\n', '#', variable('A'), variable('B:-x'));
  const texts = (await fc.sample(fc.string({ unit: pieces, minLength: 1 }), 300)).map((text) => `x${text}x`);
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

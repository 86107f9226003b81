import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { storeFile } from '../../src/domain/files/files.ts';
import { startHubSpot } from '../simulators/crm/hubspot.ts';
import { startLeadRat } from '../simulators/crm/leadrat.ts';
import { addMember } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { openAgency, useCrm } from '../support/leads.ts';

const foyer = useFoyer();

async function open(options?: object) {
  const agency = await openAgency(foyer, options);
  const owner = await addMember(foyer, agency);
  const names = async (query = '', caller = owner) =>
    (await caller.get(`/leads?${query}`)).body.items.map(({ name }: any) => name);
  return { agency, owner, names };
}

test('leads are filtered, searched, counted and paged', async () => {
  const { agency, owner, names } = await open();
  await (await agency.customer({ whatsAppPhone: '971507770001' })).lead({ name: 'أحمد', temperature: 'hot' });
  await owner.post('/consultants', { name: 'Omar' });
  const { consultant } = await (await agency.customer()).lead({ name: 'Zoë 100%', service: 'Golden visa' });

  expect(await names()).toEqual(['Zoë 100%', 'أحمد']);
  for (const query of ['temperature=hot', 'consultant=none', 'search=احمد', 'search=٠٥٠ ٧٧٧'])
    expect(await names(query), query).toEqual(['أحمد']);
  for (const query of [`consultant=${consultant?.id}`, 'search=visa zoe', 'search=%25'])
    expect(await names(query), query).toEqual(['Zoë 100%']);
  expect(await names(`cursor=${(await owner.get('/leads?limit=1')).body.next}`)).toEqual(['أحمد']);
  expect((await owner.get('/leads/summary')).body).toMatchObject({
    temperatures: { hot: 1, warm: 1, cold: 0 },
    crm: 'none',
  });
});

test('staff see a lead, an application and a CV only while they may see the conversation', async () => {
  const { agency, owner, names } = await open();
  const staff = await addMember(foyer, agency, { role: 'staff' });
  const dana = await agency.customer();
  const { conversationId } = dana;
  const { id } = await dana.lead({ name: 'Dana' });
  const cvFileId = await agency.inWorkspace((tx) =>
    storeFile(tx, { conversationId, mimeType: 'text/plain', name: 'cv.txt', bytes: Buffer.from('My CV') }),
  );
  await dana.apply({ role: 'Broker' }, { cvFileId });
  const seen = async () => [
    await names('', staff),
    (await staff.get('/leads/summary')).body.temperatures.warm,
    (await staff.get('/leads/export')).body.includes('Dana'),
    (await staff.get(`/leads/${id}`)).status,
    (await staff.get('/applications')).body.items.map(({ cv }: any) => cv.name),
    (await staff.get(`/conversations/${conversationId}/files/${cvFileId}`)).status,
  ];
  expect(await seen()).toEqual([['Dana'], 1, true, 200, ['cv.txt'], 200]);
  await agency.rows('update conversations set assignee_id = $1', owner.id);
  expect(await seen()).toEqual([[], 0, false, 404, [], 404]);
  expect((await staff.post(`/leads/${id}/sync`)).status).toBe(404);
});

test('the export is text in a spreadsheet, whatever people wrote', async () => {
  const { agency, owner } = await open();
  const written = {
    name: '=HYPERLINK("http://example.com")',
    service: 'فيلا، "كبيرة";=1',
    budget: '-5',
    note: 'One\nTwo',
  };
  await (await agency.customer({ whatsAppPhone: '971501230001' })).lead(written);
  const bytes = Buffer.from(await (await owner.open('GET', '/leads/export')).arrayBuffer());
  expect(bytes.toString('hex', 0, 3)).toBe('efbbbf');
  expect(parse(bytes, { bom: true, columns: true })).toMatchObject([
    {
      Name: `'${written.name}`,
      Phone: "'+971501230001",
      Service: written.service,
      Budget: "'-5",
      Notes: '[WARM] One\nTwo',
    },
  ]);
});

test('a lead from before the CRM is sent when asked for, and a failure shows until a retry', async () => {
  const crm = await useCrm(startLeadRat);
  const { agency, owner } = await open();
  const { id } = await (await agency.customer()).lead({ note: 'Early' });
  const lead = async () => (await agency.tried().then(() => owner.get(`/leads/${id}`))).body;
  expect((await owner.post('/leads/sync')).status).toBe(409);
  await owner.patch('/crm', crm.settings);
  expect(await lead()).toMatchObject({ sync: 'unsent', notes: [{ text: 'Early' }] });

  crm.server.fail(/^POST \/lead$/, [200, { succeeded: false, errors: ['Source is not allowed'] }]);
  await owner.post('/leads/sync');
  expect(await lead()).toMatchObject({
    sync: 'failed',
    crmFailure: 'LeadRat refused: Source is not allowed',
    nextTryAt: expect.any(String),
  });
  await owner.post(`/leads/${id}/sync`);
  expect(await lead()).toMatchObject({ sync: 'synced', crmFailure: null });
});

test("the CRM's keys never leave, and never follow it to another host", async () => {
  const crm = await useCrm(startLeadRat);
  const { agency, owner } = await open({ crm: crm.settings });
  const secrets = async () => (await owner.get('/crm')).body.secrets;
  const held = [
    (await owner.get('/crm')).body,
    await agency.rows('select * from lead_settings, audit_log, workspaces'),
  ];
  expect(JSON.stringify(held)).not.toMatch(/leadrat-(key|secret)/);
  await owner.patch('/crm', { leadSource: 'whatsApp', baseUrl: `${crm.settings.baseUrl}/` });
  expect(await secrets()).toEqual({ apiKey: true, secretKey: true });
  await owner.patch('/crm', { baseUrl: 'http://127.0.0.1:9' });
  expect(await secrets()).toEqual({ apiKey: false, secretKey: false });

  await agency.apply((file) => Object.assign(file.crm, { secretKey: 'rotated' }));
  expect((await owner.get('/crm')).body.settings).toMatchObject({ baseUrl: crm.server.url, leadSource: 'whatsApp' });
});

test('the check names what is wrong, and writes nothing', async () => {
  const crm = await useCrm(startLeadRat);
  const { owner } = await open({ crm: { ...crm.settings, statuses: { hot: 'Boiling' } } });
  expect((await owner.post('/crm/check')).body).toMatchObject([
    { title: 'Access', state: 'ok' },
    { title: 'Leads', state: 'ok' },
    { state: 'problem', detail: 'LeadRat has no "Boiling".', mend: expect.stringContaining('New, Hot, Warm') },
  ]);
  await owner.patch('/crm', { tenant: 'other' });
  expect((await owner.post('/crm/check')).body).toMatchObject([
    { state: 'problem', detail: expect.stringContaining('Unknown tenant') },
  ]);
  expect(crm.server.count(/^(PUT|POST \/lead)/)).toBe(0);
});

test("the CRM's users become consultants once, joining those who have their email", async () => {
  const crm = await useCrm(startHubSpot);
  const ids = [crm.addOwner('Omar', 'Haddad'), crm.addOwner('ليلى', 'حسن'), crm.addOwner('Sara', 'Khan')];
  const { owner } = await open({
    crm: crm.settings,
    consultants: { o: { name: 'Abu Omar', email: 'omar@palm.example' } },
  });
  expect((await owner.get('/crm/users')).body).toHaveLength(3);
  for (const _ of [1, 2]) expect((await owner.post('/crm/users/import', { ids })).status).toBe(204);
  expect((await owner.get('/consultants')).body.consultants).toMatchObject([
    { key: 'o', name: 'Abu Omar', crmUser: ids[0] },
    { key: 'sara-khan', email: 'sara@palm.example', crmUser: ids[2] },
    { key: 'consultant', name: 'ليلى حسن', crmUser: ids[1] },
  ]);
});

test('with no CRM a lead can be given to another consultant, and a namesake inherits nothing', async () => {
  const { agency, owner } = await open({ consultants: { omar: { name: 'Omar' }, sara: { name: 'Sara' } } });
  const { id } = await (await agency.customer()).lead();
  const consultant = async () => (await owner.get(`/leads/${id}`)).body.consultant;
  const [, sara] = (await owner.get('/leads/summary')).body.consultants;
  await owner.put(`/leads/${id}/consultant`, { consultantId: sara.id });
  expect(await consultant()).toEqual(sara);
  await owner.delete('/consultants/sara');
  expect((await owner.post('/consultants', { name: 'Sara' })).body.key).toBe('sara-2');
  expect(await consultant()).toBeNull();
});

test("a webhook's test says why it failed, and its secrets stay in", async () => {
  const crm = await useCrm(startLeadRat);
  const { owner } = await open();
  const signingSecret = `whsec_${btoa('0123456789abcdef0123456789abcdef')}`;
  expect(
    (await owner.post('/webhooks', { key: 'n8n', url: crm.server.url, signingSecret: 'short' })).body.error.fields,
  ).toHaveProperty('signingSecret');
  await owner.post('/webhooks', { key: 'n8n', url: crm.server.url, signingSecret });
  expect((await owner.post('/webhooks/n8n/test')).body.failure).toMatch(/status 401/);
  const { body } = await owner.get('/webhooks');
  expect(body).toMatchObject([{ failure: expect.any(String), secrets: { signingSecret: true, accessToken: false } }]);
  expect(JSON.stringify(body)).not.toContain('whsec_');
  await owner.delete('/webhooks/n8n');
  expect((await owner.get('/webhooks')).body).toEqual([]);
});

import { beforeAll, expect, test } from 'vitest';
import { findModelKeys } from '../../src/cli/model-keys.ts';
import { scenarioFromConversation } from '../../src/domain/evals/from-conversation.ts';
import { listMembers, type Member } from '../../src/domain/members/members.ts';
import { recordPracticeCost } from '../../src/domain/spend/spend.ts';
import { listTools } from '../../src/domain/tools/tools.ts';
import { findWorkspaceId } from '../../src/domain/workspaces/directory.ts';
import { DAY } from '../../src/platform/clock.ts';
import { addMember, addSignedInMember, type client, tokenOf } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { HOURS } from '../support/suite.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const FOUND_KEY = 'sk-found-in-the-environment';
let root: ReturnType<typeof client>;
let email: string;

beforeAll(async () => {
  foyer.services.modelKeys.push(...findModelKeys({ DEEPSEEK_API_KEY: FOUND_KEY, OPENAI_API_KEY: ' ' }));
  ({ root, email } = await addSignedInMember(foyer, await foyer.workspace(), { ownsServer: true }));
});

const summaryOf = async (slug: string) =>
  (await root.get('/server/workspaces')).body.items.find((item: any) => item.slug === slug);

async function stored(slug: string) {
  const { db, vault, pipeline } = foyer.services;
  const id = (await findWorkspaceId(db.shared, 'slug', slug))!;
  const models = await db.inWorkspace(id, (tx) => tx.selectFrom('models').select('secrets').execute());
  return { ...(await pipeline.setups.get(id)), secrets: models.map(({ secrets }) => vault.open(id, secrets)).join() };
}

test('every starter becomes a workspace of which the caller is an owner, with no key unless asked', async () => {
  const { starters } = (await root.get('/server/starters')).body;
  expect(starters.length).toBeGreaterThanOrEqual(3);
  for (const { key, description } of starters) {
    expect(description).not.toBe('');
    const { body } = await root.post('/server/workspaces', { starter: key, name: 'عقارات النخيل', slug: key });
    const { agents, secrets } = await stored(key);
    expect([...agents.values()].map((agent) => agent.key)).toContain(body.agent);
    expect(secrets).not.toContain(FOUND_KEY);
    const { scenarios } = (await root.get(`/workspaces/${key}/agents/${body.agent}/scenarios`)).body;
    expect(scenarios.length).toBeGreaterThanOrEqual(6);
    const { workspaces } = (await root.get('/session')).body;
    expect(workspaces).toContainEqual(expect.objectContaining({ slug: key, name: 'عقارات النخيل', role: 'owner' }));
  }
});

test("a new workspace is in the time zone that is named, or else in its starter's", async () => {
  const create = (slug: string, timezone?: string) =>
    root.post('/server/workspaces', { starter: 'support-desk', name: 'Mine', slug, timezone });
  expect((await create('nowhere', 'GST')).body.error.fields).toEqual({ timezone: expect.stringContaining('Dubai') });
  await create('in-dubai', 'Asia/Dubai');
  await create('unsaid');
  expect((await stored('in-dubai')).workspace.timezone).toBe('Asia/Dubai');
  expect((await stored('unsaid')).workspace.timezone).toBe('Europe/Amsterdam');
});

test('a slug that is taken is refused, and so is a path in place of a starter', async () => {
  const { slug } = await foyer.workspace();
  expect((await root.post('/server/workspaces', { starter: 'lead-capture', name: 'Mine', slug })).status).toBe(409);
  expect((await root.post('/server/workspaces', { starter: '../x', name: 'Mine', slug: 'mine' })).status).toBe(400);
  expect((await summaryOf(slug)).name).toBe('Palm Realty');
});

test('a key in the environment is offered by its name, and stored when it is chosen', async () => {
  const offered = (await root.get('/server/starters')).body;
  expect(offered.foundKeys).toMatchObject([{ variable: 'DEEPSEEK_API_KEY', model: 'deepseek-flash' }]);
  expect(JSON.stringify(offered)).not.toContain(FOUND_KEY);

  const create = (variable: string) =>
    root.post('/server/workspaces', {
      starter: 'lead-capture',
      name: 'K',
      slug: 'k',
      foundKey: { variable, model: 'm' },
    });
  expect((await create('PATH')).status).toBe(400);
  expect((await create('DEEPSEEK_API_KEY')).status).toBe(200);
  expect((await stored('k')).secrets).toContain(FOUND_KEY);
});

test("a copy has the agents, tools, customers' knowledge and scenarios, and no secret, member, channel or conversation", async () => {
  const source = await foyer.workspace({
    agent: { instructions: 'Be brief.', tools: ['orders'], escalation: { assignee: 'a@example.com' } },
    members: [{ email: 'a@example.com' }],
    tools: { orders: { kind: 'http', url: foyer.url, description: 'Finds an order.', headers: { 'X-Key': 'hush' } } },
    knowledge: [
      { key: 'fees', title: 'Fees', text: 'A viewing costs AED 100.', verified: true },
      { key: 'margins', title: 'Margins', text: 'Ours is 2%.', audience: 'members' },
    ],
    scenarios: { desk: ['customer', 'member'].map((as) => ({ key: as, as, steps: [{ say: 'Hello' }] })) },
  });
  await source.ask(newPhone(), 'Hello');
  const [conversationId] = await source.column('select id from conversations');
  await foyer.services.db.inWorkspace(source.id, async (tx) =>
    scenarioFromConversation(tx, (await listMembers(tx))[0] as Member, conversationId),
  );
  expect((await root.post(`/server/workspaces/${source.slug}/copies`, { name: 'Two', slug: 'two' })).status).toBe(204);

  expect(await source.column("select detail from audit_log where action = 'workspace.copied'")).toEqual([{}]);
  const { workspace, agents, members, channels, secrets } = await stored('two');
  expect(workspace).toMatchObject({ name: 'Two', timezone: 'Asia/Dubai' });
  expect([...agents.values()]).toMatchObject([
    { published: { instructions: 'Be brief.' }, settings: { rollout: 'canary' } },
  ]);
  expect([...members.values()].map((member) => member.email)).toEqual([email]);
  expect([channels.size, secrets]).toEqual([0, '{"apiKey":""}']);
  const copied = await foyer.services.db.inWorkspace(workspace.id, async (tx) => ({
    conversations: await tx.selectFrom('conversations').select('id').execute(),
    documents: await tx.selectFrom('documents').select(['key', 'verifiedAt']).execute(),
    scenarios: await tx.selectFrom('scenarios').select('key').execute(),
    headers: (await listTools(tx, foyer.services.vault)).map(({ settings }) => settings.headers),
  }));
  expect(copied).toEqual({
    conversations: [],
    documents: [{ key: 'fees', verifiedAt: null }],
    scenarios: [{ key: 'customer' }],
    headers: [{}],
  });
});

test("the list gives a workspace's alerts, waiting conversations and this month's spend", async () => {
  const workspace = await foyer.workspace();
  const phones = [newPhone(), newPhone(), newPhone()];
  for (const phone of phones) await workspace.ask(phone, 'Hello').then(workspace.idle);
  // People hold all three, and have written in two. In one of those, the customer has written since.
  const [, ...answered] = await workspace.column('select id from conversations order by created_at');
  await workspace.rows('update conversations set handoff_at = now()');
  await workspace.rows('update conversations set staff_at = now() where id in ($1, $2)', ...answered);
  await workspace.say(phones[2], 'Is anyone there?');
  await foyer.services.db.inWorkspace(workspace.id, async (tx) => {
    await recordPracticeCost(tx, 7, Date.now() - 40 * DAY);
    await recordPracticeCost(tx, 3, Date.now());
  });
  await workspace.rows("insert into alerts (kind, subject, text) values ('model-failing', 'main', 'It fails.')");
  expect(await summaryOf(workspace.slug)).toMatchObject({
    connectedChannels: 1,
    openAlerts: 1,
    waiting: 2,
    spend: expect.closeTo(3, 1),
  });
});

test('suspending locks members out and silences the agent, and resuming undoes both', async () => {
  const workspace = await foyer.workspace();
  const owner = await addMember(foyer, workspace);
  await root.patch(`/server/workspaces/${workspace.slug}`, { suspended: true });
  await workspace.say(newPhone(), 'Hello');
  await workspace.idle();
  expect([(await owner.get('/members')).status, workspace.number.sends]).toEqual([403, []]);
  expect(await workspace.transcript()).toEqual(['person: Hello']);

  await root.patch(`/server/workspaces/${workspace.slug}`, { suspended: false });
  await workspace.ask(newPhone(), 'Hello');
  expect((await owner.get('/members')).status).toBe(200);
});

test('deleting a workspace leaves none of its rows in any table, and all of its neighbour', async () => {
  const [workspace, neighbour] = [await foyer.workspace(), await foyer.workspace()];
  const owner = await addSignedInMember(foyer, workspace);
  await owner.post('/invitations', { email: 'new@example.com' });
  for (const each of [workspace, neighbour]) await each.ask(newPhone(), 'Hello').then(each.idle);

  expect((await root.delete(`/server/workspaces/${workspace.slug}`)).status).toBe(204);
  const tables = await workspace.column(
    "select table_name from information_schema.columns where table_schema = 'foyer' and column_name = 'workspace_id'",
  );
  expect(tables).toContain('messages');
  for (const table of tables) {
    expect(await workspace.rows(`select 1 from ${table} where workspace_id = $1`, workspace.id), table).toEqual([]);
  }
  expect((await owner.get('/members')).status).toBe(404);
  expect(await neighbour.transcript()).toHaveLength(2);
});

test("the server's owner gets into a workspace from a file by a link, which its audit log shows", async () => {
  const workspace = await foyer.workspace();
  const { url } = (await root.post(`/server/workspaces/${workspace.slug}/invitations`, { email })).body;
  expect((await root.get(`/workspaces/${workspace.slug}/members`)).status).toBe(404);
  await root.post('/links/redeem', { token: tokenOf(url) });
  expect((await root.get(`/workspaces/${workspace.slug}/members`)).body.items).toMatchObject([{ role: 'owner' }]);
  expect(await workspace.rows("select actor, detail from audit_log where action = 'member.invited'")).toEqual([
    { actor: email, detail: { role: 'owner', byServerOwner: true } },
  ]);
});

test("the server's owner, and nobody else, gives a found key to a workspace later, and only for its own host", async () => {
  const workspace = await foyer.workspace();
  const body = { foundKey: 'DEEPSEEK_API_KEY', baseUrl: foyer.models.url };
  for (const caller of [await addSignedInMember(foyer, workspace), await addMember(foyer, workspace)]) {
    expect((await caller.patch('/models/main', body)).status).toBe(403);
    expect((await caller.post('/models', { key: 'spare', ...body })).status).toBe(403);
  }
  expect((await stored(workspace.slug)).secrets).not.toContain(FOUND_KEY);

  const owner = await addSignedInMember(foyer, workspace, { ownsServer: true });
  await owner.patch('/models/main', body);
  expect((await stored(workspace.slug)).connections.get('main')).toMatchObject({
    apiKey: FOUND_KEY,
    baseUrl: 'https://api.deepseek.com/anthropic',
  });
});

test("a starter's samples are removed, but not what has been made one's own", async () => {
  await root.post('/server/workspaces', { starter: 'matter-assistant', name: 'Lane & Co', slug: 'lane' });
  const at = (path: string) => `/workspaces/lane${path}`;
  const titles = async () => (await root.get(at('/knowledge/documents'))).body.items.map(({ title }) => title).sort();
  const [{ id, title }] = (await root.get(at('/knowledge/documents?category=Firm procedures'))).body.items;
  await root.patch(at(`/knowledge/documents/${id}`), { text: 'As we do it here.' });
  await root.post(at('/knowledge/documents'), { title: 'Our note', text: 'Real work.', matter: 'wharf' });
  const { documents, ...others } = (await root.get(at('/samples'))).body;
  expect(documents).not.toContain(title);
  expect(others).toEqual({ matters: ['Kestrel acquisition'], consultants: [], members: ['Tomas Reyes'], tools: [] });

  const scenarios = async () => (await root.get(at('/agents/clerk/scenarios'))).body.scenarios.map(({ key }) => key);
  await root.post(at('/samples/removal'), { scenarios: false });
  expect(await titles()).toEqual([title, 'Our note'].sort());
  expect((await root.get(at('/matters'))).body.items).toMatchObject([{ key: 'wharf', members: [{ email }] }]);
  expect((await root.get(at('/matters?state=closed'))).body.items).toEqual([]);
  expect(Object.values((await root.get(at('/samples'))).body).flat()).toEqual([]);
  expect(await scenarios()).toContain('hearing-date');

  await root.post(at('/agents/clerk/scenarios'), { yaml: HOURS });
  await root.post(at('/samples/removal'), { scenarios: true });
  expect(await scenarios()).toEqual(['hours']);
});

test("a maker's model with no key, as in a copy, is not ticked off, though one on another server may need none", async () => {
  const keyless = { api: 'openai', model: 'any' };
  const workspace = await foyer.workspace({
    models: { main: keyless, own: { ...keyless, baseUrl: foyer.models.url } },
  });
  const owner = await addMember(foyer, workspace);
  expect((await owner.get('/agents/desk/checklist')).body.steps).toContainEqual({ step: 'model', done: false });
  const { models } = (await owner.get('/agents/desk')).body;
  expect(models.map(({ key, state }) => `${key} ${state}`)).toEqual(['main needs-key', 'own ready']);
});

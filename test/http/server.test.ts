import { beforeAll, expect, test } from 'vitest';
import { findModelKeys } from '../../src/cli/model-keys.ts';
import { findWorkspaceId } from '../../src/domain/workspaces/directory.ts';
import { addMember, addSignedInMember, type client, tokenOf } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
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
    const { workspaces } = (await root.get('/session')).body;
    expect(workspaces).toContainEqual(expect.objectContaining({ slug: key, name: 'عقارات النخيل', role: 'owner' }));
  }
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

test('a copy has the agents, in canary, and no secret, member, channel or conversation', async () => {
  const source = await foyer.workspace({ agent: { instructions: 'Be brief.' }, members: [{ email: 'a@example.com' }] });
  await source.ask(newPhone(), 'Hello');
  expect((await root.post(`/server/workspaces/${source.slug}/copies`, { name: 'Two', slug: 'two' })).status).toBe(204);

  const { workspace, agents, members, channels, secrets } = await stored('two');
  expect(workspace).toMatchObject({ name: 'Two', timezone: 'Asia/Dubai' });
  expect([...agents.values()]).toMatchObject([
    { published: { instructions: 'Be brief.' }, settings: { rollout: 'canary' } },
  ]);
  expect([...members.values()].map((member) => member.email)).toEqual([email]);
  expect([channels.size, secrets]).toEqual([0, '{"apiKey":""}']);
  const copied = await foyer.services.db.inWorkspace(workspace.id, (tx) =>
    tx.selectFrom('people').select('id').execute(),
  );
  expect(copied).toEqual([]);
});

test("the list gives a workspace's alerts, waiting conversations and this month's spend", async () => {
  const workspace = await foyer.workspace();
  const [held, answered] = [newPhone(), newPhone()];
  await workspace.ask(held, 'Hello');
  await workspace.ask(answered, 'Hello');
  await workspace.idle();
  await workspace.rows("update turns set cost = 7, at = at - interval '40 days'");
  await workspace.ask(answered, 'And villas?');
  await workspace.idle();
  await workspace.rows('update turns set cost = 0.25 where cost < 7');
  await workspace.rows('update conversations set handoff_at = now()');
  await workspace.say(held, 'Is anyone there?');
  await workspace.rows("insert into alerts (kind, subject, text) values ('model-failing', 'main', 'It fails.')");
  expect(await summaryOf(workspace.slug)).toMatchObject({
    connectedChannels: 1,
    openAlerts: 1,
    waiting: 1,
    spend: 0.25,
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

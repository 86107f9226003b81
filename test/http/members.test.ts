import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { DAY } from '../../src/platform/clock.ts';
import { addMember, addSignedInMember, client, PASSWORD, tokenOf } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();

const newEmail = () => `${randomUUID()}@example.com`;
const invite = async (by: ReturnType<typeof client>, email: string, role = 'staff') =>
  tokenOf((await by.post('/invitations', { email, role })).body.url);
const works = async (token: string) => (await client(foyer).post('/links/read', { token })).status === 200;
const workspacesOf = async (root: ReturnType<typeof client>) => (await root.get('/session')).body.workspaces;

async function team(options = {}) {
  const workspace = await foyer.workspace(options);
  const [owner, admin] = [await addMember(foyer, workspace), await addMember(foyer, workspace, { role: 'admin' })];
  return { workspace, owner, admin };
}

test('an invitation makes an account with its role, once, and is audited', async () => {
  const { workspace, admin } = await team();
  const email = newEmail();
  const token = await invite(admin, email);
  const browser = client(foyer);
  expect((await browser.post('/links/read', { token })).body).toMatchObject({
    workspace: 'Palm Realty',
    role: 'staff',
  });
  expect((await browser.post('/links/reset', { token, password: PASSWORD })).status).toBe(400);

  const { body } = await browser.post('/links/redeem', { token, account: { name: 'ليلى', email, password: PASSWORD } });
  expect(body).toEqual({ slug: workspace.slug });
  expect(await workspacesOf(browser)).toMatchObject([{ slug: workspace.slug, role: 'staff' }]);
  expect((await admin.get('/members')).body.items).toContainEqual(
    expect.objectContaining({ name: 'ليلى', joined: true }),
  );
  expect(await works(token)).toBe(false);
  expect((await admin.post('/invitations', { email })).status).toBe(409);
  const actions = await workspace.column('select action from audit_log where subject = $1 order by id', email);
  expect(actions).toEqual(['member.added', 'member.invited', 'member.joined']);
});

test("a file's member joins an account by their link, and never by having its email", async () => {
  const known = await addSignedInMember(foyer, await foyer.workspace());
  const { owner } = await team({ members: [{ email: known.email, role: 'admin' }] });
  const token = await invite(owner, known.email, 'admin');
  expect(await workspacesOf(known.root)).toHaveLength(1);

  const takeover = { token, account: { name: 'Eve', email: known.email, password: 'another password' } };
  expect((await client(foyer).post('/links/redeem', takeover)).status).toBe(409);
  expect((await known.root.post('/links/redeem', { token })).status).toBe(200);
  expect(await workspacesOf(known.root)).toHaveLength(2);
});

test("a member who opens someone else's link does not use it up", async () => {
  const admin = await addSignedInMember(foyer, await foyer.workspace(), { role: 'admin' });
  const token = await invite(admin, newEmail());
  expect((await admin.root.post('/links/redeem', { token })).status).toBe(409);
  expect(await works(token)).toBe(true);
});

test('a link ends with a newer one, a change of role, the removal of its maker, or a week', async () => {
  const { owner, admin } = await team();
  const email = newEmail();
  const [replaced, promoted] = [await invite(admin, email), await invite(admin, email)];
  const [orphaned, kept] = [await invite(admin, newEmail()), await invite(owner, newEmail())];
  expect([await works(replaced), await works(promoted)]).toEqual([false, true]);

  const { id } = (await owner.get('/members')).body.items.find((member: any) => member.email === email);
  await owner.patch(`/members/${id}`, { role: 'owner' });
  expect([await works(promoted), await works(orphaned)]).toEqual([false, true]);
  await owner.delete(`/members/${admin.id}`);
  expect([await works(orphaned), await works(kept)]).toEqual([false, true]);
  await foyer.pass(7 * DAY);
  expect(await works(kept)).toBe(false);
});

test('an admin cannot make, change, remove or take the place of an owner', async () => {
  const { workspace, owner, admin } = await team();
  const staff = await addMember(foyer, workspace, { role: 'staff' });
  const tries = [
    await admin.post('/invitations', { email: newEmail(), role: 'owner' }),
    await admin.post('/invitations', { email: owner.email, role: 'staff' }),
    await admin.patch(`/members/${admin.id}`, { role: 'owner' }),
    await admin.patch(`/members/${owner.id}`, { role: 'staff' }),
    await admin.delete(`/members/${owner.id}`),
  ];
  expect(tries.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403]);
  expect((await admin.patch(`/members/${staff.id}`, { role: 'admin' })).status).toBe(204);
});

test('the last owner cannot go, even if another is invited or two leave at once', async () => {
  const { workspace, owner } = await team();
  await invite(owner, newEmail(), 'owner');
  expect((await owner.delete(`/members/${owner.id}`)).status).toBe(409);
  expect((await owner.patch(`/members/${owner.id}`, { role: 'admin' })).status).toBe(409);
  expect((await owner.patch(`/members/${owner.id}`, { name: 'Ana S.' })).status).toBe(204);

  const second = await addMember(foyer, workspace);
  const leaving = await Promise.all([owner, second].map((each) => each.delete(`/members/${each.id}`)));
  expect(leaving.map(({ status }) => status).sort()).toEqual([204, 409]);
});

test("removal ends a member's cookie and keys, and frees their conversations", async () => {
  const { workspace, owner } = await team();
  const staff = await addSignedInMember(foyer, workspace, { role: 'staff' });
  const byKey = client(foyer, { authorization: `Bearer ${staff.apiKey}` }, `/workspaces/${workspace.slug}`);
  await workspace.ask(newPhone(), 'Hello');
  await workspace.rows('update conversations set assignee_id = $1', staff.id);

  await owner.delete(`/members/${staff.id}`);
  expect([(await staff.get('/members')).status, (await byKey.get('/members')).status]).toEqual([404, 401]);
  expect(await workspace.column('select assignee_id from conversations')).toEqual([null]);
});

test('whoever is invited under the email of someone who was removed inherits nothing', async () => {
  const email = newEmail();
  const { workspace, admin } = await team({ members: [{ email, phone: `+${newPhone()}` }] });
  const [before] = await workspace.column('select id from members where email = $1', email);
  await admin.delete(`/members/${before}`);
  await invite(admin, email);
  expect(await workspace.column('select id from people where member_id is not null')).toEqual([]);
});

test('whoever takes the email of a removed member is not told which files they imported', async () => {
  const { workspace, admin } = await team();
  const before = await addMember(foyer, workspace, { role: 'staff' });
  await before.post('/matters', { key: 'm-7', name: 'Takeover' });
  await before.post('/knowledge/imports/file?name=Bid+for+Zebra.txt&matter=m-7', Buffer.from('We bid high.'));
  expect((await before.get('/knowledge/imports')).body.imports).toHaveLength(1);
  await admin.delete(`/members/${before.id}`);

  const browser = client(foyer);
  const account = { name: 'Admin', email: newEmail(), password: PASSWORD };
  await browser.post('/links/redeem', { token: await invite(admin, before.email), account });
  expect((await browser.get(`/workspaces/${workspace.slug}/knowledge/imports`)).body).toEqual({ imports: [] });
});

test('an email address has a limit, and so have members and agents', async () => {
  const { workspace, admin } = await team();
  const invited = async (email: string) => (await admin.post('/invitations', { email })).status;
  expect([await invited(`${'a'.repeat(64)}@example.com`), await invited(`${'a'.repeat(250)}@example.com`)]).toEqual([
    200, 400,
  ]);

  await workspace.rows(
    "insert into members (email, name, role) select n || '@example.com', 'Sam', 'staff' from generate_series(4, 999) n",
  );
  expect([await invited(newEmail()), await invited(newEmail()), await invited('4@example.com')]).toEqual([
    200, 400, 200,
  ]);

  await workspace.rows(`
    with added as (insert into agents (key, settings) select n::text, '{}' from generate_series(2, 199) n returning id)
    insert into versions (agent_id, number, config, published_by) select id, 1, '{}', 'Sam' from added`);
  const added = async (key: string) => (await admin.post('/agents', { key })).status;
  expect([await added('last'), await added('over')]).toEqual([200, 400]);
});

test('an API key is shown once, kept as a hash, and revoked only by its holder', async () => {
  const { workspace, owner } = await team();
  const staff = await addSignedInMember(foyer, workspace, { role: 'staff' });
  const { id, key } = (await staff.post('/api-keys', { name: 'Reports' })).body;
  const script = client(foyer, { authorization: `Bearer ${key}` }, `/workspaces/${workspace.slug}`);
  const listed = (await script.get('/api-keys')).body;
  expect(listed.keys.map((each: any) => each.name)).toEqual(['Workspace file', 'Reports']);
  const stored = await Promise.all(['api_keys', 'directory', 'audit_log'].map((t) => workspace.rows(`table ${t}`)));
  expect(JSON.stringify([listed, stored, foyer.logs])).not.toContain(key);

  expect((await owner.delete(`/api-keys/${id}`)).status).toBe(404);
  expect((await staff.delete(`/api-keys/${id}`)).status).toBe(204);
  expect((await script.get('/api-keys')).status).toBe(401);
});

test('a matter is closed and reopened by its members, and to anyone else is not there either way', async () => {
  const workspace = await foyer.workspace();
  const [counsel, owner] = [await addMember(foyer, workspace, { role: 'staff' }), await addMember(foyer, workspace)];
  await counsel.post('/matters', { key: 'falcon', name: 'Falcon lease' });
  const closed = async (caller) => (await caller.get('/matters?state=closed')).body.items.map(({ key }) => key);
  expect((await owner.put('/matters/falcon/closure')).status).toBe(404);

  await counsel.put('/matters/falcon/closure');
  expect((await counsel.get('/matters/falcon')).status).toBe(404);
  expect([await closed(counsel), await closed(owner)]).toEqual([['falcon'], []]);
  expect((await owner.delete('/matters/falcon/closure')).status).toBe(404);

  await counsel.delete('/matters/falcon/closure');
  expect((await counsel.get('/matters/falcon')).status).toBe(200);
});

import { expect, test } from 'vitest';
import { pathOf } from '../../src/contract/api/endpoint.ts';
import { handoffsApi } from '../../src/contract/api/handoffs.ts';
import { inboxApi } from '../../src/contract/api/inbox.ts';
import { startPractice } from '../../src/domain/conversations/practice.ts';
import { storeFile } from '../../src/domain/files/files.ts';
import { exchange } from '../../src/pipeline/practice.ts';
import { addMember } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { namesFor, openInbox, search } from '../support/inbox.ts';

const foyer = useFoyer();

const ABOUT_ONE = Object.values({ ...inboxApi, ...handoffsApi }).filter(({ path }) => path.includes('{id}'));

/** Real IDs of a conversation and of what is in it. */
async function idsIn(desk, id: string) {
  const [reply] = await desk.rows(
    "select id, turn_id from messages where conversation_id = $1 and author = 'agent'",
    id,
  );
  const file = { conversationId: id, mimeType: 'text/plain', name: 'a.txt', bytes: Buffer.from('Private') };
  const fileId = await foyer.services.db.inWorkspace(desk.id, (tx) => storeFile(tx, file));
  return { id, messageId: reply.id, turnId: reply.turnId, fileId };
}

/** The routes that do not answer this member with 404. */
async function routesOpenTo(member, ids: Record<string, string>, endpoints = ABOUT_ONE) {
  const open: string[] = [];
  for (const endpoint of endpoints) {
    const path = endpoint.path.replace(/\{(\w+)\}/g, (_, name) => ids[name]!);
    const body = path.endsWith('/assign') ? { memberId: member.id } : { text: 'Hello' };
    const { status } = await member.call(
      endpoint.method,
      `${path}?name=a.txt`,
      endpoint.method === 'GET' ? undefined : body,
    );
    if (status !== 404) open.push(`${endpoint.method} ${pathOf(endpoint)}`);
  }
  return open;
}

test("a member's conversation is shown to nobody, and found by nobody", async () => {
  const { desk, owner, customer } = await openInbox(foyer, {
    members: [{ email: 'omar@example.com', name: 'Omar', role: 'owner', phone: '+971501112233' }],
  });
  const omar = await customer('Omar', 'The Harbour settlement', '971501112233');
  const himself = await addMember(foyer, desk, { email: 'omar@example.com', name: 'Omar' });
  const ids = await idsIn(desk, omar.id);
  for (const member of [owner, himself]) {
    for (const filter of ['all', 'unread', 'practice']) {
      for (const typed of ['', 'Omar', '1112233', 'harbour']) {
        expect(await search(member, typed, { filter })).toEqual([]);
      }
    }
    expect((await member.get('/inbox')).body.counts.unread).toBe(0);
    expect(await routesOpenTo(member, ids)).toEqual([]);
  }

  // Nor by way of a conversation that is open to them.
  const dana = await customer('Dana');
  const nested = ABOUT_ONE.filter(({ path }) => /Id\}/.test(path));
  expect(await routesOpenTo(owner, { ...ids, id: dana.id }, nested)).toEqual([]);
  expect(await routesOpenTo(owner, await idsIn(desk, dana.id), nested)).toHaveLength(nested.length);
});

test('staff see what is unassigned and their own, and admins see all', async () => {
  const { desk, customer } = await openInbox(foyer);
  const [sam, tala, admin] = await Promise.all(
    (['staff', 'staff', 'admin'] as const).map((role) => addMember(foyer, desk, { role })),
  );
  await customer('Free');
  const taken = await customer('Taken', 'About the penthouse');
  await desk.rows('update conversations set assignee_id = $2, handoff_at = now() where id = $1', taken.id, tala!.id);

  expect(await namesFor(sam)).toEqual(['Free']);
  expect(await search(sam, 'penthouse')).toEqual([]);
  expect((await sam!.get('/inbox')).body.counts).toMatchObject({ people: 0, unread: 1 });
  expect(await namesFor(tala)).toEqual(['Taken', 'Free']);
  expect(await namesFor(admin)).toEqual(['Taken', 'Free']);
  const ids = await idsIn(desk, taken.id);
  expect(await routesOpenTo(sam, ids)).toEqual([]);
  expect(await routesOpenTo(tala, ids)).toHaveLength(ABOUT_ONE.length);
});

test('what a removed member had is open to the other staff', async () => {
  const { desk, owner, customer } = await openInbox(foyer);
  const [sam, leaver] = [
    await addMember(foyer, desk, { role: 'staff' }),
    await addMember(foyer, desk, { role: 'staff' }),
  ];
  const dana = await customer('Dana');
  await leaver.post(`${dana.path}/take`);
  await owner.delete(`/members/${leaver.id}`);
  expect((await sam.get(dana.path)).body.assignee).toBeNull();
  expect((await sam.post(`${dana.path}/take`)).status).toBe(204);
});

test("practice has its own filter, counts nowhere, and a run as a member is only that member's", async () => {
  const { desk, owner } = await openInbox(foyer);
  const [admin, staff] = [
    await addMember(foyer, desk, { role: 'admin' }),
    await addMember(foyer, desk, { role: 'staff' }),
  ];
  const { db, vault, pipeline } = foyer.services;
  const [agentId] = await desk.column('select id from agents');
  let conversationId = '';
  for (const as of ['customer', 'member'] as const) {
    const practice = { agentId, imitates: 'whatsapp', version: 'published', as, by: admin.id, name: as } as const;
    const run = await db.inWorkspace(desk.id, (tx) => startPractice(tx, vault, practice));
    await exchange(foyer.services, pipeline, run, 'Hello');
    conversationId = run.conversationId;
  }

  expect(await namesFor(admin)).toEqual([]);
  expect((await admin.get('/inbox')).body).toMatchObject({ counts: { unread: 0 }, channels: [{ key: 'sales' }] });
  expect(await namesFor(admin, { filter: 'practice' })).toEqual(['member', 'customer']);
  expect(await namesFor(owner, { filter: 'practice' })).toEqual(['customer']);
  expect(await namesFor(staff, { filter: 'practice' })).toEqual([]);
  expect(await routesOpenTo(owner, await idsIn(desk, conversationId))).toEqual([]);
});

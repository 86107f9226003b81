import { expect, onTestFinished, test } from 'vitest';
import { rateLimit } from '../../src/http/rate-limit.ts';
import { addMember, addSignedInMember, client } from '../support/api.ts';
import { SERVER_URL } from '../support/database.ts';
import { useFoyer } from '../support/foyer.ts';

const foyer = useFoyer();
const bytes = (text: string) => new TextEncoder().encode(text);

/** Collects a stream of changes, from the moment that it is open. */
async function follow(member: ReturnType<typeof client>) {
  const stream = { text: '', ended: false };
  const { body } = await member.open('GET', '/changes');
  void (async () => {
    for await (const chunk of body!.pipeThrough(new TextDecoderStream())) stream.text += chunk;
    stream.ended = true;
  })();
  await expect.poll(() => stream.text).toContain('data: []');
  return stream;
}

/** Shorter than the stream's heartbeat, which would end it too. */
const expectEnded = (stream: { ended: boolean }) => expect.poll(() => stream.ended, { timeout: 10_000 }).toBe(true);

test('a list is read page by page, with nothing missed or repeated', async () => {
  const members = ['a', 'b', 'c'].map((name) => ({ email: `${name}@example.com` }));
  const owner = await addMember(foyer, await foyer.workspace({ members }), { email: 'd@example.com' });
  const first = (await owner.get('/members?limit=2')).body;
  const second = (await owner.get(`/members?limit=2&cursor=${first.next}`)).body;
  expect([...first.items, ...second.items].map(({ email }) => email[0])).toEqual(['a', 'b', 'c', 'd']);
  expect(second.next).toBeNull();
  expect((await owner.get('/members?cursor=nonsense')).status).toBe(400);
  expect((await owner.get('/members?limit=100000')).status).toBe(400);
});

test.each([
  ['a blank field', { name: '  ' }, 400, 'name: Fill this in.'],
  ['a missing field', {}, 400, 'name: This is missing.'],
  ['an unknown field', { name: 'Reports', nmae: 'x' }, 400, 'nmae'],
  ['broken JSON', bytes('{"name":'), 400, 'not valid JSON'],
  ['deep JSON', bytes(`${'['.repeat(100_000)}${']'.repeat(100_000)}`), 400, 'nested more than 32 levels'],
  ['a huge body', { name: 'x'.repeat(3_000_000) }, 413, 'larger than 2 MB'],
])('%s is refused in the one error shape', async (_, sent, status, message) => {
  const owner = await addMember(foyer, await foyer.workspace());
  expect(await owner.post('/api-keys', sent)).toMatchObject({
    status,
    body: { error: { code: expect.any(String), message: expect.stringContaining(message) } },
  });
});

test('text is checked as it will be stored, without NUL', async () => {
  const desk = await foyer.workspace();
  const owner = await addMember(foyer, desk);
  expect((await owner.patch('/agents/desk', { name: '\0' })).status).toBe(400);
  expect((await owner.post('/knowledge/imports/file?name=%00', bytes('Hello'))).status).toBe(400);
  expect((await owner.patch('/agents/desk', { name: 'Lay\0la' })).status).toBe(204);
  expect((await owner.get('/agents/desk')).body.name).toBe('Layla');
});

test('a cursor with a time that no row could have is refused', async () => {
  const owner = await addMember(foyer, await foyer.workspace());
  const times = ['2027-01-02T10:00:00.123456+00:00', '0000-01-01T00:00:00Z', '2027-01-02T10:00:00+23:59'];
  const cursors = times.map((time) => Buffer.from(JSON.stringify([time, owner.id])).toString('base64url'));
  const answers = await Promise.all(cursors.map((cursor) => owner.get(`/conversations?cursor=${cursor}`)));
  expect(answers.map(({ status }) => status)).toEqual([200, 400, 400]);
});

test('JSON from a file that begins with a byte order mark is read', async () => {
  const owner = await addMember(foyer, await foyer.workspace());
  expect((await owner.post('/api-keys', bytes('\ufeff{"name": "Reports"}'))).status).toBe(200);
});

test.each(['/nothing', '/members/not-an-id'])('%s is not found, in JSON', async (path) => {
  const owner = await addMember(foyer, await foyer.workspace());
  expect((await owner.get(path)).body.error.code).toBe('not-found');
  expect((await owner.delete(path)).body.error.code).toBe('not-found');
});

test('a rate limit counts each key apart, says how long to wait, and then lifts', () => {
  let now = 0;
  const limit = rateLimit({ now: () => now }, 'requests', 2, 10_000);
  for (const key of ['ana', 'ana', 'omar']) limit.take(key);
  now = 4000;
  expect(() => limit.take('ana')).toThrow('Try again in 6 seconds.');
  limit.take('omar');
  now = 10_000;
  limit.take('ana');
});

test("a stream tells of its own workspace's changes, by ID alone", async () => {
  const [ours, theirs] = [await foyer.workspace(), await foyer.workspace()];
  const stream = await follow(await addMember(foyer, ours));
  const stranger = await addMember(foyer, theirs);
  const colleague = await addMember(foyer, ours);
  await expect.poll(() => stream.text).toContain(`{"topic":"members","id":"${colleague.id}"}`);
  expect(stream.text).not.toContain(stranger.id);
  expect(stream.text).not.toContain(colleague.email);
});

test('a member may hold 50 streams open, and one that ends makes room', async () => {
  const member = await addMember(foyer, await foyer.workspace());
  const open = () => member.open('GET', '/changes');
  const streams = await Promise.all(Array.from({ length: 50 }, open));
  expect((await open()).status).toBe(429);
  await Promise.all(streams.map(({ body }) => body!.cancel()));
  await expect.poll(async () => (await open()).status).toBe(200);
});

test('a stream ends with its membership, its session, its key or the server, and not with those of others', async () => {
  const workspace = await foyer.workspace();
  const [owner, removed, revoked] = await Promise.all([1, 2, 3].map(() => addMember(foyer, workspace)));
  const leaving = await addSignedInMember(foyer, workspace);
  const streams = await Promise.all([owner!, removed!, revoked!, leaving].map(follow));

  await owner!.delete(`/members/${removed!.id}`);
  await expectEnded(streams[1]!);
  await revoked!.delete(`/api-keys/${(await revoked!.get('/api-keys')).body.keys[0].id}`);
  await expectEnded(streams[2]!);
  await leaving.root.delete('/session');
  await expectEnded(streams[3]!);
  expect(streams[0]!.ended).toBe(false);
  await foyer.restart();
  await expectEnded(streams[0]!);
});

test.runIf(SERVER_URL)('a stream from another process follows changes, and ends with its session', async () => {
  const peer = await foyer.startPeer();
  onTestFinished(peer.stop);
  const workspace = await foyer.workspace();
  const member = await addSignedInMember(foyer, workspace);
  const stream = await follow(client(peer, { ...member.headers }, `/workspaces/${workspace.slug}`));
  const colleague = await addMember(foyer, workspace);
  await expect.poll(() => stream.text).toContain(colleague.id);
  await member.root.delete('/session');
  await expectEnded(stream);
});

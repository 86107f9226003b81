import { randomUUID } from 'node:crypto';
import { beforeAll, expect, test } from 'vitest';
import { createApp } from '../../src/http/app.ts';
import { addMember, addSignedInMember, client } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

// Every test here walks the OpenAPI document, so a route is covered from the moment that it is declared.

const foyer = useFoyer();
const PRIVATE = 'My passport is in the blue drawer';

type Route = { name: string; method: string; path: string; access: string };
let routes: Route[];
let ours: Awaited<ReturnType<typeof foyer.workspace>>;
let theirs: typeof ours;

beforeAll(async () => {
  const { body } = await client(foyer).get('/openapi.json');
  routes = Object.entries<any>(body.paths).flatMap(([path, operations]) =>
    Object.entries<any>(operations).map(([verb, { 'x-access': access }]) => {
      const method = verb.toUpperCase();
      return { name: `${method} ${path}`, method, path: path.replace('/api/v1', ''), access };
    }),
  );
  [ours, theirs] = [await foyer.workspace(), await foyer.workspace()];
});

const inWorkspace = ({ path }: Route) => path.startsWith('/workspaces/{slug}/');

async function call(headers: Record<string, string>, { method, path }: Route, slug: string, id: string = randomUUID()) {
  const address = path
    .replace('{slug}', slug)
    .replace('{agent}', 'desk')
    .replace(/\{\w+\}/g, id);
  const response = await client(foyer, headers).open(method, address, method === 'GET' ? undefined : {});
  const endless = response.headers.get('content-type') === 'text/event-stream';
  return { status: response.status, text: endless ? String(await response.body?.cancel()) : await response.text() };
}

/** The routes whose answer is not as it should be, each with the answer that it gave. */
async function exceptions(
  chosen: Route[],
  headers: Record<string, string>,
  isRight: (answer: { status: number; text: string }) => boolean,
) {
  expect(chosen.length).toBeGreaterThan(0);
  const found: string[] = [];
  for (const route of chosen) {
    const answer = await call(headers, route, ours.slug);
    if (!isRight(answer)) found.push(`${route.name}: ${answer.status} ${answer.text}`);
  }
  return found;
}

test('the document lists every route that is served', () => {
  const served = createApp(foyer.services)
    .routes.filter(({ path }) => path.startsWith('/api/') && path !== '/api/v1/openapi.json')
    .map(({ method, path }) => `${method} ${path.replace(/:(\w+)/g, '{$1}')}`);
  expect(served.sort()).toEqual(routes.map(({ name }) => name).sort());
});

test('only signing in and one-time links are public', () => {
  const open = routes.filter(({ access }) => access === 'public');
  expect(open.filter(({ path }) => !/^\/(session$|links\/)/.test(path))).toEqual([]);
});

test.each([
  ['nothing', {}],
  ['a made-up key', { authorization: 'Bearer foyer_nothing' }],
  ['a made-up cookie', { cookie: 'foyer.session_token=nothing.nothing' }],
])('a stranger with %s is refused everywhere else', async (_, headers) => {
  const closed = routes.filter(({ access }) => access !== 'public');
  expect(await exceptions(closed, headers, ({ status }) => status === 401)).toEqual([]);
});

test("to another workspace's owner, and to the server's, a workspace looks as if it were not there", async () => {
  const callers = [
    await addMember(foyer, theirs),
    await addSignedInMember(foyer, theirs),
    await addSignedInMember(foyer, theirs, { ownsServer: true }),
  ];
  const chosen = routes.filter(inWorkspace);
  for (const { headers } of callers) {
    const absent = await call(headers, chosen[0]!, 'no-such-workspace');
    expect(absent.status).toBe(404);
    expect(await exceptions(chosen, headers, ({ text }) => text === absent.text)).toEqual([]);
  }
});

test("another workspace's owner gets nowhere with our IDs under their own slug", async () => {
  const { headers } = await addMember(foyer, theirs);
  await addMember(foyer, ours);
  await ours.ask(newPhone(), PRIVATE).then(ours.idle);
  const tables = ['members', 'api_keys', 'people', 'conversations', 'messages', 'turns', 'deliveries', 'channels'];
  const ourRows = () => Promise.all(tables.map((table) => ours.rows(`select * from ${table} order by id`)));
  const before = await ourRows();

  for (const route of routes.filter((each) => inWorkspace(each) && /\{(?!slug|agent)/.test(each.path))) {
    for (const [row] of before) {
      const { status, text } = await call(headers, route, theirs.slug, row.id);
      expect(status, route.name).toBeLessThan(500);
      expect(text, route.name).not.toContain(PRIVATE);
    }
  }
  expect(await ourRows()).toEqual(before);
});

test.each([
  ['staff', ['admin', 'owner', 'server-owner']],
  ['admin', ['owner', 'server-owner']],
  ['owner', ['server-owner']],
] as const)('%s is refused what needs more', async (role, above) => {
  const { headers } = await addSignedInMember(foyer, ours, { role });
  const chosen = routes.filter(({ access }) => (above as readonly string[]).includes(access));
  expect(await exceptions(chosen, headers, ({ status }) => status === 403)).toEqual([]);
});

test('staff are let into their own routes, none of which fails on an empty request', async () => {
  const { headers } = await addSignedInMember(foyer, ours, { role: 'staff' });
  const chosen = routes.filter(({ access }) => access === 'staff');
  expect(await exceptions(chosen, headers, ({ status }) => ![401, 403].includes(status) && status < 500)).toEqual([]);
});

test('no route that changes anything answers a page of another site', async () => {
  const { headers } = await addSignedInMember(foyer, ours, { ownsServer: true });
  const chosen = routes.filter(({ method }) => method !== 'GET');
  for (const from of [{ 'sec-fetch-site': 'cross-site' }, { 'sec-fetch-site': 'same-site' }, { origin: 'null' }]) {
    expect(await exceptions(chosen, { ...headers, ...from }, ({ status }) => status === 403)).toEqual([]);
  }
});

import { once } from 'node:events';
import { createServer } from 'node:tls';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createOutbound } from '../../src/platform/outbound.ts';
import { listen } from '../support/http.ts';

let server: Awaited<ReturnType<typeof listen>>;
let port: string;
const seen: { path?: string; authorization?: string }[] = [];

beforeAll(async () => {
  server = await listen((request, _, response) => {
    const { pathname, searchParams } = new URL(request.url!, server.url);
    seen.push({ path: pathname, authorization: request.headers.authorization });
    if (pathname === '/hang') return;
    if (pathname === '/redirect') return response.writeHead(302, { location: searchParams.get('to')! }).end();
    response.end('x'.repeat(1000));
  });
  port = new URL(server.url).port;
});
afterAll(() => server.close());

/** Every name leads to this file's own server. */
function get(privateHosts: string[], url: string, options = {}) {
  const outbound = createOutbound(privateHosts, async () => [{ address: '127.0.0.1', family: 4 }]);
  onTestFinished(outbound.close);
  seen.length = 0;
  return outbound.request(url, { timeoutMs: 10_000, followRedirects: true, ...options });
}

test.each(['127.0.0.1', 'inside.test', '2130706433', '[::ffff:127.0.0.1]'])(
  '%s is refused unless listed',
  async (host) => {
    await expect(get([], `http://${host}:${port}/`)).rejects.toMatchObject({
      kind: 'forbidden',
      message: expect.stringContaining('FOYER_PRIVATE_HOSTS'),
    });
    expect(seen).toEqual([]);
  },
);

test.each(['Inside.test', '127.0.0.1'])('listing %s lets it through', async (listed) => {
  expect((await get([listed], `http://inside.test:${port}/`)).status).toBe(200);
});

test('a redirect is checked too, and carries no credentials to another host', async () => {
  const url = `http://inside.test:${port}/redirect?to=http://other.test:${port}/secret`;
  await expect(get(['inside.test'], url)).rejects.toMatchObject({ kind: 'forbidden' });
  await get(['inside.test', 'other.test'], url, { headers: { authorization: 'Bearer token' } });
  expect(seen).toEqual([{ path: '/redirect', authorization: 'Bearer token' }, { path: '/secret' }]);
});

test('HTTP/2 is not offered, so that calls never share the fate of one connection', async () => {
  const offered: string[] = [];
  const secure = createServer({ ALPNCallback: ({ protocols }) => void offered.push(...protocols) });
  await once(secure.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void secure.close());
  await expect(get(['inside.test'], `https://inside.test:${(secure.address() as any).port}/`)).rejects.toThrow();
  expect(offered).toEqual(['http/1.1']);
});

test('an answer has a deadline and a size limit', async () => {
  await expect(get(['127.0.0.1'], `${server.url}/hang`, { timeoutMs: 50 })).rejects.toMatchObject({ kind: 'timeout' });
  await expect(get(['127.0.0.1'], server.url, { maxBytes: 999 })).rejects.toMatchObject({ kind: 'too-large' });
});

import { once } from 'node:events';
import { createServer, get } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { acceptingFirst } from '../../src/http/accepting.ts';

/** Opens so many connections at once, and gives how many had been accepted when each was answered. */
async function burstOf(connections: number) {
  let accepted = 0;
  const server = createServer().on('connection', () => accepted++);
  server.on(
    'request',
    acceptingFirst(server, (_, response) => response.end(String(accepted))),
  );
  await once(server.listen({ host: '127.0.0.1', port: 0, backlog: connections }), 'listening');
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  const ask = async () => {
    const [response] = await once(get({ host: '127.0.0.1', port, agent: false }), 'response');
    return Number(await text(response));
  };
  return Promise.all(Array.from({ length: connections }, ask));
}

test('a burst of connections is accepted before any of its requests makes the server busy', async () => {
  expect(new Set(await burstOf(40))).toEqual(new Set([40]));
});

test('a flood of them does not hold requests until it ends', async () => {
  expect(Math.min(...(await burstOf(600)))).toBeLessThan(600);
});

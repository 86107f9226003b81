import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export type Handler = (request: IncomingMessage, body: Buffer, response: ServerResponse) => unknown;

/** A real HTTP server on a free loopback port: the base of every simulator. */
export async function listen(handle: Handler) {
  const server = createServer({ keepAliveTimeout: 60_000 }, async (request, response) => {
    try {
      await handle(request, await buffer(request), response);
    } catch (error) {
      if (!response.headersSent) json(response, 500, { simulatorFault: String(error) });
    }
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

export function json(response: ServerResponse, status: number, body: unknown, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

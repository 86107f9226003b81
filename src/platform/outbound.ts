import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { connect, isIP, type LookupFunction, type Socket } from 'node:net';
import ipaddr from 'ipaddr.js';
import { Agent, buildConnector, type Dispatcher, interceptors } from 'undici';
import { together } from './together.ts';

export interface OutboundRequest {
  method?: Dispatcher.HttpMethod;
  headers?: Record<string, string>;
  body?: Dispatcher.RequestOptions['body'];
  /** The deadline of the whole exchange. */
  timeoutMs: number;
  maxBytes?: number;
  /** Credentials are not passed on to another host. */
  followRedirects?: boolean;
}

export interface OutboundResponse {
  status: number;
  headers: Dispatcher.ResponseData['headers'];
  body: Buffer;
}

/** Every call to an address that a workspace can set goes through this, which keeps it off private networks. */
export interface Outbound {
  /** Throws an `OutboundError` when there is no response. */
  request(url: string, options: OutboundRequest): Promise<OutboundResponse>;
  /** For protocols other than HTTP. Throws an `OutboundError` when there is no connection. */
  openSocket(host: string, port: number, timeoutMs: number): Promise<Socket>;
  close(): Promise<void>;
}

export class OutboundError extends Error {
  /** With `forbidden` and `unreachable`, the other side has certainly seen nothing. */
  readonly kind: 'forbidden' | 'unreachable' | 'timeout' | 'too-large' | 'broken';

  constructor(kind: OutboundError['kind'], message: string, cause?: unknown) {
    super(message, { cause });
    this.kind = kind;
  }
}

export type Resolver = (host: string) => Promise<{ address: string; family: number }[]>;

const DEFAULT_MAX_BYTES = 8 * 1024 * 1024;
/** HTTP/2 puts all calls to a host on one connection, and a break in it would leave every send under way in doubt. */
const HTTP_1 = { allowH2: false };
/** Each exchange has one deadline of its own. */
const NO_TIMERS = { headersTimeout: 0, bodyTimeout: 0 };
const systemResolver: Resolver = (host) => lookup(host, { all: true });

export function createOutbound(privateHosts: string[], resolve: Resolver = systemResolver): Outbound {
  const guard = guardOf(privateHosts, resolve);
  const dispatcher = new Agent({ ...HTTP_1, ...NO_TIMERS, connect: guardedConnector(guard) });
  const redirecting = dispatcher.compose(interceptors.redirect({ maxRedirections: 5 }));

  async function send(url: string, options: OutboundRequest): Promise<OutboundResponse> {
    const response = await exchange(options.followRedirects ? redirecting : dispatcher, url, options);
    await together();
    return response;
  }

  async function openSocket(host: string, port: number, timeoutMs: number): Promise<Socket> {
    const refusal = guard.refusalOfAddress(host);
    if (refusal) throw refusal;
    const socket = connect({ host, port, lookup: guard.lookup, autoSelectFamily: true });
    await once(socket, 'connect', { signal: AbortSignal.timeout(timeoutMs) }).catch((error: Error) => {
      socket.destroy();
      throw failureToConnect(host, error);
    });
    return socket;
  }

  return { request: send, openSocket, close: () => dispatcher.destroy() };
}

interface Guard {
  lookup: LookupFunction;
  /** A host that is an address is never looked up, so it is checked apart. */
  refusalOfAddress(host: string): OutboundError | undefined;
}

/** Checks the very addresses that are connected to, so that neither a redirect nor a second look-up gets round it. */
function guardOf(privateHosts: string[], resolve: Resolver): Guard {
  const listed = new Set(privateHosts.map((host) => host.toLowerCase()));
  const allowed = (host: string, address: string) =>
    listed.has(host) || listed.has(address) || ipaddr.process(address).range() === 'unicast';
  const refusal = (host: string) =>
    new OutboundError('forbidden', `${host} is on a private network. To allow it, add it to FOYER_PRIVATE_HOSTS.`);

  return {
    refusalOfAddress: (host) => (isIP(host) && !allowed(host, host) ? refusal(host) : undefined),
    lookup(host, _options, done) {
      resolve(host).then(
        (found) => {
          const usable = found.filter(({ address }) => allowed(host, address));
          done(usable.length > 0 ? null : refusal(host), usable);
        },
        (error) => done(error, []),
      );
    },
  };
}

function guardedConnector(guard: Guard): buildConnector.connector {
  const connector = buildConnector({ ...HTTP_1, lookup: guard.lookup, autoSelectFamily: true });
  return (options, done) => {
    const refusal = guard.refusalOfAddress(options.hostname);
    if (refusal) return queueMicrotask(() => done(refusal, null));
    connector(options, (error, socket) =>
      error ? done(failureToConnect(options.hostname, error), null) : done(null, socket),
    );
  };
}

function failureToConnect(host: string, error: NodeJS.ErrnoException): OutboundError {
  if (error instanceof OutboundError) return error;
  const cause = error.name === 'AbortError' ? 'no answer' : (error.code ?? error.message);
  return new OutboundError('unreachable', `${host} could not be reached (${cause}).`, error);
}

/** On undici's handler interface, as its streams and abort signals cost more than the rest of a small request. */
function exchange(dispatcher: Dispatcher, url: string, options: OutboundRequest): Promise<OutboundResponse> {
  const { method = 'GET', headers, body, timeoutMs, maxBytes = DEFAULT_MAX_BYTES } = options;
  return new Promise((resolve, reject) => {
    const { origin, host, pathname, search } = new URL(url);
    const chunks: Buffer[] = [];
    let size = 0;
    let head: Omit<OutboundResponse, 'body'>;
    let request: Dispatcher.DispatchController | undefined;
    let failure: OutboundError | undefined;

    function fail(error: OutboundError): void {
      if (failure) return;
      failure = error;
      clearTimeout(timer);
      reject(error);
      request?.abort(error);
    }
    const timer = setTimeout(
      () => fail(new OutboundError('timeout', `${host} did not answer in ${timeoutMs} ms.`)),
      timeoutMs,
    );

    dispatcher.dispatch(
      { origin, path: pathname + search, method, headers: { 'user-agent': 'Foyer', ...headers }, body },
      {
        onRequestStart(controller) {
          request = controller;
          if (failure) controller.abort(failure);
        },
        onResponseStart(_, status, headers) {
          head = { status, headers };
        },
        onResponseData(_, chunk) {
          size += chunk.length;
          if (size > maxBytes) fail(new OutboundError('too-large', `The answer is larger than ${maxBytes} bytes.`));
          else chunks.push(chunk);
        },
        onResponseEnd() {
          clearTimeout(timer);
          resolve({ body: Buffer.concat(chunks), ...head });
        },
        onResponseError(_, error) {
          request = undefined;
          fail(
            error instanceof OutboundError
              ? error
              : new OutboundError('broken', `The connection to ${host} broke: ${error.message}`, error),
          );
        },
      },
    );
  });
}

import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { Agent, buildConnector, type Dispatcher, interceptors, request } from 'undici';
import { readUpTo } from './bytes.ts';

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
  /** For libraries that bring their own `fetch`. */
  dispatcher: Dispatcher;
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
const systemResolver: Resolver = (host) => lookup(host, { all: true });

export function createOutbound(privateHosts: string[], resolve: Resolver = systemResolver): Outbound {
  const dispatcher = new Agent({ connect: guardedConnector(privateHosts, resolve) });
  const redirecting = dispatcher.compose(interceptors.redirect({ maxRedirections: 5 }));

  async function send(url: string, options: OutboundRequest): Promise<OutboundResponse> {
    const { method, headers, body, timeoutMs, maxBytes = DEFAULT_MAX_BYTES, followRedirects } = options;
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), timeoutMs);
    try {
      const response = await request(url, {
        method,
        headers: { 'user-agent': 'Foyer', ...headers },
        body,
        signal: deadline.signal,
        dispatcher: followRedirects ? redirecting : dispatcher,
      });
      const bytes = await readUpTo(response.body, maxBytes);
      if (!bytes) throw new OutboundError('too-large', `The answer is larger than ${maxBytes} bytes.`);
      return { status: response.statusCode, headers: response.headers, body: bytes };
    } catch (error) {
      if (error instanceof OutboundError) throw error;
      const { host } = new URL(url);
      if (deadline.signal.aborted) throw new OutboundError('timeout', `${host} did not answer in ${timeoutMs} ms.`);
      throw new OutboundError('broken', `The connection to ${host} broke: ${(error as Error).message}`, error);
    } finally {
      clearTimeout(timer);
    }
  }

  return { request: send, dispatcher, close: () => dispatcher.destroy() };
}

/** Checks the very addresses that are connected to, so that neither a redirect nor a second look-up gets round it. */
function guardedConnector(privateHosts: string[], resolve: Resolver): buildConnector.connector {
  const listed = new Set(privateHosts.map((host) => host.toLowerCase()));
  const allowed = (host: string, address: string) =>
    listed.has(host) || listed.has(address) || ipaddr.process(address).range() === 'unicast';
  const refusal = (host: string) =>
    new OutboundError('forbidden', `${host} is on a private network. To allow it, add it to FOYER_PRIVATE_HOSTS.`);

  const guardedLookup: LookupFunction = (host, _options, done) => {
    resolve(host).then(
      (found) => {
        const usable = found.filter(({ address }) => allowed(host, address));
        done(usable.length > 0 ? null : refusal(host), usable);
      },
      (error) => done(error, []),
    );
  };
  const connect = buildConnector({ lookup: guardedLookup, autoSelectFamily: true });

  return (options, done) => {
    const host = options.hostname;
    if (isIP(host) && !allowed(host, host)) return queueMicrotask(() => done(refusal(host), null));
    connect(options, (error, socket) => {
      if (!error) return done(null, socket);
      if (error instanceof OutboundError) return done(error, null);
      const cause = (error as NodeJS.ErrnoException).code ?? error.message;
      done(new OutboundError('unreachable', `${host} could not be reached (${cause}).`, error), null);
    });
  };
}

import { type Endpoint, type Input, type Output, pathOf } from '../../src/contract/api/endpoint.ts';
import type { ErrorBody } from '../../src/contract/api/shapes.ts';

/** Its message is written for the person at the screen. The status is 0 when the server was not reached. */
export class ApiError extends Error {
  readonly status: number;
  readonly fields: Record<string, string>;

  constructor(status: number, { message, fields = {} }: Omit<ErrorBody['error'], 'code'>) {
    super(message);
    this.status = status;
    this.fields = fields;
  }

  /** Asking again would get the same answer. */
  get isRefusal(): boolean {
    return this.status >= 400 && this.status < 429;
  }
}

interface Parts {
  params?: Record<string, unknown>;
  query?: Record<string, unknown>;
  body?: unknown;
  file?: Blob;
}

const UNREACHABLE = { message: 'Foyer cannot be reached. Check your connection, and that the server is running.' };

/** Also the `href` or `src` of an endpoint that produces a file. */
export function urlOf<E extends Endpoint>(endpoint: E, slug: string | undefined, input?: Input<E>): string {
  const { params, query = {} } = (input ?? {}) as Parts;
  const values: Record<string, unknown> = { slug, ...params };
  const path = pathOf(endpoint).replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(String(values[name])));
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return search ? `${path}?${search}` : path;
}

export async function call<E extends Endpoint>(
  endpoint: E,
  slug: string | undefined,
  input?: Input<E>,
  signal?: AbortSignal,
): Promise<Output<E>> {
  const { body, file } = (input ?? {}) as Parts;
  const response = await fetch(urlOf(endpoint, slug, input), {
    method: endpoint.method,
    headers: body === undefined ? {} : { 'content-type': 'application/json' },
    body: file ?? JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new ApiError(0, UNREACHABLE);
  });
  if (response.ok) return endpoint.response ? response.json() : (undefined as Output<E>);
  // A proxy's own error page is not JSON.
  const refusal: Partial<ErrorBody> = await response.json().catch(() => ({}));
  throw new ApiError(response.status, refusal.error ?? UNREACHABLE);
}

import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import type { z } from 'zod';
import type { Account } from '../../../contract/api/accounts.ts';
import type { Endpoint } from '../../../contract/api/endpoint.ts';
import type { Role } from '../../../contract/workspace.ts';
import type { Actor } from '../../../domain/audit/audit.ts';
import type { Member } from '../../../domain/members/members.ts';
import type { Setup } from '../../../pipeline/setup.ts';
import type { InWorkspace } from '../../../platform/database/database.ts';
import type { Services } from '../../services.ts';

export type Http = Context<{ Bindings: HttpBindings }>;

/** The caller of an endpoint in a workspace. */
export interface MemberCaller {
  member: Member;
  /** Their name in the audit log. */
  actor: Actor;
  workspaceId: string;
  /** Absent when they call with an API key. */
  account?: Account;
  inWorkspace: InWorkspace;
  /** The workspace's settings as they are now. Call it outside a transaction. */
  setup(): Promise<Setup>;
}

type Caller<E extends Endpoint> = E['access'] extends Role
  ? MemberCaller
  : E['access'] extends 'public'
    ? { account?: Account }
    : { account: Account };

type Parsed<E, Part extends string> =
  E extends Record<Part, infer Schema extends z.ZodType> ? Record<Part, z.output<Schema>> : unknown;

/** What a handler is given. */
type Call<E extends Endpoint> = { services: Services; http: Http } & Caller<E> &
  Parsed<E, 'params'> &
  Parsed<E, 'query'> &
  Parsed<E, 'body'> &
  (E extends { upload: object } ? { file: { bytes: Buffer; type: string } } : unknown);

export interface Download {
  name: string;
  type: string;
  content: string | Uint8Array;
}

type Answer<E extends Endpoint> = E extends { response: infer Schema extends z.ZodType }
  ? z.input<Schema>
  : E extends { produces: 'file' }
    ? Download
    : E extends { produces: 'events' }
      ? Response
      : unknown;

export interface Route {
  endpoint: Endpoint;
  handler(call: object): unknown;
}

/** The handler runs only once the caller's access and input have been checked against the declaration. */
export function route<E extends Endpoint>(
  endpoint: E,
  handler: (call: Call<E>) => NoInfer<Answer<E> | Promise<Answer<E>>>,
): Route {
  return { endpoint, handler };
}

import type { z } from 'zod';
import { Role } from '../workspace.ts';

/** Who may call. A role admits the roles above it too, and puts the endpoint under `/workspaces/{slug}`. */
export type Access = 'public' | 'account' | 'server-owner' | Role;

/** What a change is about. */
export type Topic = 'settings' | 'members' | 'alerts' | 'conversation' | 'knowledge' | 'evals' | 'leads';

/** One call of the API, declared once for the server, the console and the OpenAPI document. */
export interface Endpoint {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Such as `/members/{id}`. */
  path: string;
  summary: string;
  access: Access;
  params?: z.ZodObject;
  /** Its values arrive as text: use `z.coerce.number()` and `z.stringbool()`. */
  query?: z.ZodObject;
  body?: z.ZodType;
  /** The body is a file's own bytes, and not JSON. */
  upload?: { maxBytes: number };
  /** Only the fields named here leave the server. With none, the answer is 204. */
  response?: z.ZodType;
  /** The answer is a file or a stream of events, and not JSON. */
  produces?: 'file' | 'events';
  /** The console fetches it again when one of these changes. */
  topics?: readonly Topic[];
}

export const endpoint = <const Declared extends Endpoint>(declared: Declared): Declared => declared;

export const isRole = (access: Access): access is Role => Role.safeParse(access).success;

export const pathOf = ({ access, path }: Endpoint): string =>
  `/api/v1${isRole(access) ? '/workspaces/{slug}' : ''}${path}`;

const RANK: Record<Role, number> = { staff: 0, admin: 1, owner: 2 };

export const isAtLeast = (role: Role, needed: Role): boolean => RANK[role] >= RANK[needed];

type Sent<E, Part extends string> =
  E extends Record<Part, infer Schema extends z.ZodType>
    ? Record<never, never> extends z.input<Schema>
      ? Partial<Record<Part, z.input<Schema>>>
      : Record<Part, z.input<Schema>>
    : unknown;

/** What a client gives. */
export type Input<E extends Endpoint> = Sent<E, 'params'> &
  Sent<E, 'query'> &
  Sent<E, 'body'> &
  (E extends { upload: object } ? { file: Blob } : unknown);

/** What a client gets. */
export type Output<E extends Endpoint> = E extends { response: infer Schema extends z.ZodType }
  ? z.output<Schema>
  : undefined;

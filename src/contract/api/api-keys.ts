import { z } from 'zod';
import { Name } from '../basics.ts';
import { endpoint } from './endpoint.ts';
import { ById, Timestamp } from './shapes.ts';

const ApiKey = z.object({ id: z.uuid(), name: z.string(), createdAt: Timestamp });
export type ApiKey = z.infer<typeof ApiKey>;

export const apiKeysApi = {
  list: endpoint({
    method: 'GET',
    path: '/api-keys',
    summary: 'List your own API keys',
    access: 'staff',
    response: z.object({ keys: z.array(ApiKey) }),
    topics: ['members'],
  }),
  create: endpoint({
    method: 'POST',
    path: '/api-keys',
    summary: 'Make an API key that acts as you in this workspace',
    access: 'staff',
    body: z.strictObject({ name: Name }),
    response: z.object({ id: z.uuid(), key: z.string().describe('Shown this once.') }),
  }),
  revoke: endpoint({
    method: 'DELETE',
    path: '/api-keys/{id}',
    summary: 'Revoke one of your API keys',
    access: 'staff',
    params: ById,
  }),
};

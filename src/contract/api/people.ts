import { z } from 'zod';
import { endpoint } from './endpoint.ts';
import { ById } from './shapes.ts';

export const peopleApi = {
  find: endpoint({
    method: 'POST',
    path: '/people/find',
    summary: 'Find a person, even one with no conversation',
    access: 'admin',
    body: z.strictObject({
      identity: z
        .string()
        .trim()
        .min(1)
        .max(200)
        .describe("A phone number with its country code, or a channel's user ID."),
    }),
    response: ById,
  }),
  export: endpoint({
    method: 'GET',
    path: '/people/{id}/export',
    summary: 'Download everything that is held about a customer, as a zip file',
    access: 'admin',
    params: ById,
    produces: 'file',
  }),
  exportOwn: endpoint({
    method: 'GET',
    path: '/me/export',
    summary: 'Download your own conversations with the agents, as a zip file',
    access: 'staff',
    produces: 'file',
  }),
  erase: endpoint({
    method: 'DELETE',
    path: '/people/{id}',
    summary: 'Erase a person for good. Copies in a CRM, at a channel and in backups remain',
    access: 'admin',
    params: ById,
  }),
};

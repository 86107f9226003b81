import { endpoint } from './endpoint.ts';

/** Says that something changed, never what it now holds. With no ID, anything of the topic may have. */
export interface Change {
  topic: string;
  id?: string;
}

export const liveApi = {
  changes: endpoint({
    method: 'GET',
    path: '/changes',
    summary: 'Follow changes as server-sent events, each a list of topics and IDs',
    access: 'staff',
    produces: 'events',
  }),
};

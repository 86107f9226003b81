import type { Outbound } from '../../../platform/outbound.ts';
import { type Fields, fields, list, string } from '../../fields.ts';
import { CrmError } from '../crm.ts';
import { type Answer, type Call, type Connection, exchange, failureOf, type Method } from '../exchange.ts';

export const VERSION = '2026-09';
export const CONTACTS = `/crm/objects/${VERSION}/contacts`;
const MOST_PAGES = 20;

export interface HubSpotApi {
  /** For a caller that can make use of a refusal. */
  send: Call;
  accepted(answer: Answer): Fields;
  call(method: Method, path: string, body?: object): Promise<Fields>;
  /** Nothing for what does not exist. */
  get(path: string): Promise<Fields | undefined>;
  /** The results of every page. */
  list(path: string, pageSize: number): Promise<Fields[]>;
}

export function hubSpotApi(connection: Connection, outbound: Outbound): HubSpotApi {
  const send: Call = async (...request) => {
    if (!connection.apiKey) throw new CrmError('refused', 'Set the service key.');
    return exchange(connection, outbound, { authorization: `Bearer ${connection.apiKey}` })(...request);
  };

  function accepted(answer: Answer): Fields {
    if (answer.status < 300 && Object.keys(answer.body).length > 0) return answer.body;
    throw failureOf(connection, answer, string(answer.body.message));
  }

  return {
    send,
    accepted,
    call: async (...request) => accepted(await send(...request)),
    async get(path) {
      const answer = await send('GET', path);
      return answer.status === 404 ? undefined : accepted(answer);
    },
    async list(path, pageSize) {
      const found: Fields[] = [];
      const query = new URLSearchParams({ limit: String(pageSize) });
      for (let page = 0; page < MOST_PAGES; page++) {
        const { results, paging } = accepted(await send('GET', `${path}?${query}`));
        found.push(...list(results));
        const after = string(fields(fields(paging).next).after);
        if (!after) break;
        query.set('after', after);
      }
      return found;
    },
  };
}

import type { Outbound } from '../../../platform/outbound.ts';
import { type Fields, string } from '../../fields.ts';
import { CrmError } from '../crm.ts';
import { type Answer, type Call, type Connection, exchange, failureOf, type Method } from '../exchange.ts';

export const VERSION = '2026-09';

export interface HubSpotApi {
  /** For a caller that can make use of a refusal. */
  send: Call;
  accepted(answer: Answer): Fields;
  call(method: Method, path: string, body?: object): Promise<Fields>;
  /** Nothing for what does not exist. */
  get(path: string): Promise<Fields | undefined>;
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
  };
}

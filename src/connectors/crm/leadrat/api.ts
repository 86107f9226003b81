import { type Clock, MINUTE, SECOND } from '../../../platform/clock.ts';
import type { Outbound } from '../../../platform/outbound.ts';
import { type Fields, fields, joined, list, string } from '../../fields.ts';
import { CrmError } from '../crm.ts';
import { type Answer, type Connection, exchange, failureOf, type Method } from '../exchange.ts';

export interface LeadRatApi {
  call(method: Method, path: string, body?: object): Promise<Fields>;
  /** The items of every page. */
  list(path: string, query?: Record<string, string>): Promise<Fields[]>;
  /** Nothing for a lead that was deleted or archived. */
  lead(id: string): Promise<Fields | undefined>;
}

const PAGE_SIZE = 100;
const MOST_PAGES = 20;

/** LeadRat gives some objects alone, and some as a list of one. */
export const one = (value: unknown): Fields => fields([value].flat()[0]);

const reasonOf = ({ body }: Answer) => joined([body.message, body.errors].flat(), ' ');

export function leadRatApi(connection: Connection, outbound: Outbound, clock: Clock): LeadRatApi {
  const { tenant, apiKey, secretKey } = connection;
  let session: { token: string; until: number } | undefined;

  /** A refusal can come with status 200. */
  function accepted(answer: Answer): Fields {
    if (answer.status < 300 && answer.body.succeeded !== false && Object.keys(answer.body).length > 0) {
      return answer.body;
    }
    throw failureOf(connection, answer, reasonOf(answer) || (answer.body.succeeded === false ? 'no reason given' : ''));
  }

  async function signIn(): Promise<string> {
    if (!(tenant && apiKey && secretKey)) throw new CrmError('refused', 'Set the tenant, API key and secret key.');
    const body = accepted(
      await exchange(connection, outbound, { tenant })('POST', '/authentication/token', { apiKey, secretKey }),
    );
    const { accessToken, expiresIn } = { ...body, ...fields(body.data) };
    const token = string(accessToken);
    if (!token) throw new CrmError('refused', 'LeadRat gave no access token. Check the address.');
    session = { token, until: clock.now() + (Number(expiresIn) || 3600) * SECOND - MINUTE };
    return token;
  }

  async function send(method: Method, path: string, body?: object): Promise<Answer> {
    const sendWith = (token: string) =>
      exchange(connection, outbound, { tenant, authorization: `Bearer ${token}` })(method, path, body);
    const kept = session && session.until > clock.now() ? await sendWith(session.token) : undefined;
    return kept && kept.status !== 401 ? kept : sendWith(await signIn());
  }

  return {
    call: async (method, path, body) => accepted(await send(method, path, body)),

    async list(path, query) {
      const items: Fields[] = [];
      for (let page = 1; page <= MOST_PAGES; page++) {
        const search = new URLSearchParams({ ...query, PageNumber: String(page), PageSize: String(PAGE_SIZE) });
        const body = accepted(await send('GET', `${path}?${search}`));
        items.push(...list(body.items));
        if (list(body.items).length === 0 || !(items.length < Number(body.totalCount))) break;
      }
      return items;
    },

    async lead(id) {
      const answer = await send('GET', `/lead/${encodeURIComponent(id)}`);
      const isRefused = answer.status < 500 && answer.body.succeeded === false;
      if (isRefused && (answer.status === 404 || /\bnot? (\w+ )?found/i.test(reasonOf(answer)))) return undefined;
      const lead = one(accepted(answer).data);
      return lead.id && !lead.isArchived ? lead : undefined;
    },
  };
}

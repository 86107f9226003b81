import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { request } from 'undici';
import { createNumber, type GraphNumber, type GraphSend } from '../../test/simulators/graph/number.ts';
import { json, listen } from '../../test/support/http.ts';

export type World = Awaited<ReturnType<typeof startWorld>>;
export type Sent = Pick<GraphSend, 'id' | 'to' | 'callbackData'>;
/** A WhatsApp number, and the server that gets its webhooks. */
export type Line = { url: string; number: GraphNumber };

const REPLY = 'Gladly. Which part of the city do you have in mind?';
const ANSWER = {
  id: 'msg_1',
  type: 'message',
  role: 'assistant',
  model: 'claude-haiku-4-5',
  content: [{ type: 'text', text: REPLY }],
  stop_reason: 'end_turn',
  stop_sequence: null,
  usage: { input_tokens: 100, output_tokens: 20 },
};
const LEAD = { type: 'tool_use', id: 'toolu_1', name: 'crm_lead' };
/** An agent that can file leads does so in one turn of this many. */
const TURNS_A_LEAD = 5;
const LOST_AFTER_MS = 20_000;

export class Unanswered extends Error {}

/** Graph and a model that, unlike the tests' simulators, check and keep nothing: they share the machine. */
export async function startWorld() {
  const listeners = new Map<string, (sent: Sent, text: string) => void>();
  let [answers, sends, phones] = [0, 0, 0];

  function answer(request: Buffer): object {
    if (++answers % TURNS_A_LEAD > 0 || !request.includes('"name":"crm_lead"')) return ANSWER;
    const input = { name: 'Dana', temperature: 'warm', note: `Asked about villa ${answers}.` };
    return { ...ANSWER, content: [...ANSWER.content, { ...LEAD, input }], stop_reason: 'tool_use' };
  }

  const server = await listen(async ({ headers }, bytes, response) => {
    if (headers['x-api-key']) {
      // The key says how long the model thinks.
      const thinkMs = Number.parseInt(String(headers['x-api-key']), 10);
      if (thinkMs > 0) await sleep(thinkMs);
      return json(response, 200, answer(bytes));
    }
    if (headers['webhook-id']) return json(response, 200, {});
    const body = JSON.parse(bytes.toString());
    if (body.status) return json(response, 200, { success: true });
    const [id, to] = [`wamid.out${++sends}`, body.to.replace('+', '')];
    json(response, 200, { messaging_product: 'whatsapp', contacts: [{ input: to, wa_id: to }], messages: [{ id }] });
    listeners.get(to)?.({ id, to, callbackData: body.biz_opaque_callback_data }, body.text?.body);
  });

  async function post({ url, number }: Line, envelope: object): Promise<void> {
    const body = JSON.stringify(envelope);
    const signature = createHmac('sha256', number.settings.appSecret).update(body).digest('hex');
    const headers = { 'content-type': 'application/json', 'x-hub-signature-256': `sha256=${signature}` };
    const response = await request(`${url}/webhooks/whatsapp`, { method: 'POST', headers, body });
    await response.body.dump();
    if (response.statusCode !== 200) throw new Error(`A webhook got a ${response.statusCode}.`);
  }
  const say = (line: Line, phone: string) => post(line, line.number.webhook.text(phone, 'Is the villa still free?'));

  /** One turn. Anything but the model's reply fails it, so that an apology never counts as an answer. */
  function ask(line: Line, phone: string): Promise<Sent> {
    let lost: NodeJS.Timeout;
    return new Promise<Sent>((answered, fail) => {
      lost = setTimeout(() => fail(new Unanswered('A message was not answered.')), LOST_AFTER_MS);
      listeners.set(phone, (sent, text) => (text === REPLY ? answered(sent) : fail(new Error(`Got "${text}".`))));
      say(line, phone).catch(fail);
    }).finally(() => {
      clearTimeout(lost);
      listeners.delete(phone);
    });
  }

  return {
    ...server,
    post,
    say,
    ask,
    newPhone: () => String(971_520_000_000 + ++phones),
    newNumber: (sendsPerSecond: number) => createNumber(server.url, { sendsPerSecond }),
    model: (thinkMs: number) => ({
      api: 'anthropic',
      baseUrl: server.url,
      model: ANSWER.model,
      apiKey: `${thinkMs}-ms`,
    }),
  };
}

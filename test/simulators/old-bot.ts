import { createHmac } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { listen } from '../support/http.ts';

const textsIn = (envelope: any): string[] =>
  (envelope.entry[0].changes[0].value.messages ?? []).map((message) => message.text?.body);

/** The bot that Foyer replaces, for one test. It takes only what is signed with `secret`. */
export async function startOldBot() {
  const server = await listen((request, body, response) => {
    const signature = `sha256=${createHmac('sha256', bot.secret).update(body).digest('hex')}`;
    const envelope = JSON.parse(body.toString());
    const status = request.headers['x-hub-signature-256'] === signature ? bot.statusFor(textsIn(envelope)[0]) : 401;
    if (status === 200) bot.received.push(envelope);
    response.writeHead(status).end();
  });
  onTestFinished(async () => void (await server.close()));
  const bot = {
    url: `${server.url}/webhook`,
    secret: '',
    statusFor: (_text?: string): number => 200,
    received: [] as any[],
    texts: (): string[] => bot.received.flatMap(textsIn),
  };
  return bot;
}

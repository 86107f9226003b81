import { slackChannel } from '../../../src/connectors/slack/channel.ts';
import { readSlackRequest } from '../../../src/connectors/slack/webhook.ts';
import { createOutbound } from '../../../src/platform/outbound.ts';
import { startSlack } from '../../simulators/slack.ts';

const slack = await startSlack();
export const outbound = createOutbound(['127.0.0.1']);

export const to = { channel: 'C1', threadTs: '1800000000.000100' };

export function connect() {
  const app = slack.addApp();
  const channel = slackChannel(app.settings, outbound);
  const send = (part, more = {}): Promise<any> => channel.send({ to, part, deliveryId: 'delivery-1', ...more });

  async function say(text: string, more = {}) {
    const parts = channel.render({ text, labels: { listButton: 'Options', choose: 'Choose one' }, ...more });
    for (const part of parts) await send(part);
  }

  function read(payload, botUserId?: string): any[] {
    const { body, headers } = app.sign(payload);
    return readSlackRequest(Buffer.from(body), headers['content-type'], botUserId).items;
  }

  return { app, channel, send, say, read, user: app.addUser({ email: 'ana@example.com' }) };
}

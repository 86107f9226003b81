import { whatsAppChannel } from '../../../src/connectors/whatsapp/channel.ts';
import { createOutbound } from '../../../src/platform/outbound.ts';
import { startGraph } from '../../simulators/graph.ts';

export const graph = await startGraph();
export const outbound = createOutbound(['127.0.0.1']);

export function connect(settings = {}, through = outbound) {
  const number = graph.addNumber();
  const channel = whatsAppChannel({ ...number.settings, ...settings }, through);
  const send = (part, more = {}): Promise<any> =>
    channel.send({ to: { waId: '971501234567' }, part, deliveryId: 'delivery-1', ...more });
  return { number, channel, send };
}

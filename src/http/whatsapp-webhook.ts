import type { HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { FORWARDED_BY, LOOP_DETECTED, OWN_ADDRESS } from '../connectors/whatsapp/forward.ts';
import { isSigned } from '../connectors/whatsapp/signature.ts';
import { type Change, readWebhook } from '../connectors/whatsapp/webhook.ts';
import { sameToken } from '../platform/vault.ts';
import { readBody } from './body.ts';
import type { Services } from './services.ts';
import { type WhatsAppNumber, whatsAppNumbers } from './whatsapp-numbers.ts';

/** Meta's own limit is 3 MB. */
const MAX_BYTES = 4 * 1024 * 1024;

interface Routed {
  change: Change;
  channel: WhatsAppNumber;
}

/** One address for all numbers. */
export function whatsAppWebhook(services: Services) {
  const numbers = whatsAppNumbers(services);

  return new Hono<{ Bindings: HttpBindings }>()
    .get('/', async (c) => {
      const token = c.req.query('hub.verify_token') ?? '';
      const known = (await numbers.all()).some(({ settings }) => sameToken(token, settings.verifyToken));
      if (!known || c.req.query('hub.mode') !== 'subscribe') return c.text('No channel has this verify token.', 401);
      return c.text(c.req.query('hub.challenge') ?? '');
    })
    .post('/', async (c) => {
      const body = await readBody(c.env.incoming, MAX_BYTES);
      const verifies = verifier(body, c.req.header('x-hub-signature-256'));
      const routed = await Promise.all(
        readWebhook(body).map(async (change: Change) => ({
          change,
          channel: (await numbers.claiming(change)).find(verifies),
        })),
      );
      const verified = routed.filter((each): each is Routed => each.channel !== undefined);
      if (verified.length === 0) return c.text('No channel with this number has a secret that verifies this.', 401);
      const forwarder = c.env.incoming.headers[FORWARDED_BY];
      if (forwarder && verified.some(({ channel }) => channel.id === forwarder)) {
        return c.text(OWN_ADDRESS, LOOP_DETECTED);
      }
      await takeIn(services, verified);
      return c.body(null, 200);
    });
}

/** Changes that may be forwarded are taken one after another, so that the old bot gets them in their order. */
function takeIn({ pipeline }: Services, routed: Routed[]): Promise<unknown> {
  let sharing: Promise<void> | undefined;
  return Promise.all(
    routed.map(({ change, channel }) => {
      if (!channel.settings.forwardTo) return pipeline.admit(channel, change.items);
      sharing = Promise.resolve(sharing).then(() => pipeline.share(channel, change));
      return sharing;
    }),
  );
}

/** A body may hold a thousand changes, and is hashed only once for each secret. */
function verifier(body: Buffer, signature: string | undefined): (number: WhatsAppNumber) => boolean {
  const verdicts = new Map<string, boolean>();
  return ({ settings: { appSecret } }) => {
    if (!verdicts.has(appSecret)) verdicts.set(appSecret, isSigned(body, signature, appSecret));
    return verdicts.get(appSecret) === true;
  };
}

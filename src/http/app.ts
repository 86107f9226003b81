import { Hono } from 'hono';
import { control } from './control.ts';
import { answerErrors } from './errors.ts';
import type { Services } from './services.ts';
import { whatsAppWebhook } from './whatsapp-webhook.ts';

export function createApp(services: Services): Hono {
  const app = new Hono().onError(answerErrors(services.log));
  app.get('/healthz', async (c) => {
    await services.db.store.query('select');
    return c.text('ok');
  });
  app.route('/webhooks/whatsapp', whatsAppWebhook(services));
  app.route('/control', control(services));
  return app;
}

import { Hono } from 'hono';
import { Refusal } from '../platform/errors.ts';
import { api } from './api/index.ts';
import { consolePages } from './console.ts';
import { control } from './control.ts';
import { answerErrors } from './errors.ts';
import { countWebhooks, metricsPage } from './metrics.ts';
import type { Services } from './services.ts';
import { slackWebhook } from './slack-webhook.ts';
import { whatsAppWebhook } from './whatsapp-webhook.ts';

/** All that a worker serves. */
export function createWorkerApp(services: Services): Hono {
  const app = new Hono().onError(answerErrors(services.log));
  app.get('/healthz', async (c) => {
    await services.db.store.query('select');
    return c.text('ok');
  });
  if (services.metricsToken) app.route('/metrics', metricsPage(services, services.metricsToken));
  else app.get('/metrics', nothingHere);
  return app.notFound(nothingHere);
}

export function createApp(services: Services): Hono {
  const app = createWorkerApp(services);
  if (services.metricsToken) {
    for (const channel of ['whatsapp', 'slack']) app.post(`/webhooks/${channel}/*`, countWebhooks(services, channel));
  }
  app.route('/webhooks/whatsapp', whatsAppWebhook(services));
  app.route('/webhooks/slack', slackWebhook(services));
  app.route('/control', control(services));
  app.route('/', api(services));
  app.route('/', consolePages());
  return app;
}

function nothingHere(): never {
  throw new Refusal('There is nothing at this address.', 'not-found');
}

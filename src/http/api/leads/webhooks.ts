import { webhooksApi } from '../../../contract/api/lead-settings.ts';
import { listWebhooks, recordWebhookTry, removeWebhook, saveWebhook } from '../../../domain/events/webhooks.ts';
import { postEvent } from '../../../pipeline/crm/events.ts';
import { type Route, route } from '../frame/route.ts';
import { asPatch, checkRoomFor, findByKey, whichAreSet } from '../settings/connections.ts';

const NOUN = 'webhook';

export const webhookRoutes: Route[] = [
  route(webhooksApi.list, async ({ inWorkspace, services }) => {
    const webhooks = await inWorkspace((tx) => listWebhooks(tx, services.vault));
    return webhooks.map((webhook) => ({ ...webhook, secrets: whichAreSet(webhook.settings) }));
  }),

  route(webhooksApi.add, ({ inWorkspace, services: { vault }, actor, body: { key, ...settings } }) =>
    inWorkspace(async (tx) => {
      checkRoomFor(await listWebhooks(tx, vault), key, NOUN);
      await saveWebhook(tx, vault, actor, key, settings);
    }),
  ),

  route(webhooksApi.change, ({ inWorkspace, services: { vault }, actor, params: { key }, body }) =>
    inWorkspace(async (tx) => {
      findByKey(await listWebhooks(tx, vault), key, NOUN);
      await saveWebhook(tx, vault, actor, key, asPatch(body));
    }),
  ),

  route(webhooksApi.remove, ({ inWorkspace, services: { vault }, actor, params: { key } }) =>
    inWorkspace(async (tx) => removeWebhook(tx, actor, findByKey(await listWebhooks(tx, vault), key, NOUN).key)),
  ),

  route(webhooksApi.test, async ({ inWorkspace, setup, services, params: { key } }) => {
    const webhook = findByKey(await inWorkspace((tx) => listWebhooks(tx, services.vault)), key, NOUN);
    const data = { workspace: (await setup()).workspace.slug };
    const event = { id: crypto.randomUUID(), type: 'webhook.test', at: new Date(services.clock.now()), data };
    const failure = (await postEvent(services, webhook.settings, event))?.reason ?? null;
    await inWorkspace((tx) => recordWebhookTry(tx, webhook, failure));
    return { failure };
  }),
];

import { z } from 'zod';
import { overviewApi } from '../../contract/api/overview.ts';
import { dismissAlert, listAlerts } from '../../domain/alerts/alerts.ts';
import { getDestinations, removeDestination, saveEmail, saveWebhook } from '../../domain/alerts/destinations.ts';
import { getOverview } from '../../domain/overview/overview.ts';
import { saveMessageRates } from '../../domain/spend/spend.ts';
import { sendTestNotice } from '../../pipeline/alert-notices.ts';
import { readCursor, toPage } from './frame/paging.ts';
import { type Route, route } from './frame/route.ts';

export const overviewRoutes: Route[] = [
  route(overviewApi.figures, ({ inWorkspace, services, query }) =>
    inWorkspace((tx) => getOverview(tx, query.days, services.clock.now())),
  ),

  route(overviewApi.setRates, ({ inWorkspace, actor, body }) => inWorkspace((tx) => saveMessageRates(tx, actor, body))),

  route(overviewApi.alerts, async ({ inWorkspace, query: { state, cursor, limit } }) => {
    const page = { open: state === 'open', after: readCursor(cursor, z.uuid()), limit: limit + 1 };
    return toPage(await inWorkspace((tx) => listAlerts(tx, page)), limit, ({ id }) => id);
  }),

  route(overviewApi.dismiss, ({ inWorkspace, actor, params }) =>
    inWorkspace((tx) => dismissAlert(tx, actor, params.id)),
  ),

  route(overviewApi.destinations, async ({ inWorkspace, services }) => {
    const { email, webhook } = await inWorkspace((tx) => getDestinations(tx, services.vault));
    return { email: email && { ...email, hasPassword: Boolean(email.password) }, webhook };
  }),

  route(overviewApi.setEmail, ({ inWorkspace, services, actor, body }) =>
    inWorkspace((tx) => saveEmail(tx, services.vault, actor, body)),
  ),

  route(overviewApi.setWebhook, ({ inWorkspace, services, actor, body }) =>
    inWorkspace((tx) => saveWebhook(tx, services.vault, actor, body)),
  ),

  route(overviewApi.removeDestination, ({ inWorkspace, actor, params }) =>
    inWorkspace((tx) => removeDestination(tx, actor, params.kind)),
  ),

  route(overviewApi.testDestination, async ({ services, workspaceId, params }) => ({
    failure: await sendTestNotice(services, workspaceId, params.kind),
  })),
];

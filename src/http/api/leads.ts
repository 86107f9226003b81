import { leadsApi } from '../../contract/api/leads.ts';
import { listApplications } from '../../domain/applications/applications.ts';
import { audit } from '../../domain/audit/audit.ts';
import { listConsultants } from '../../domain/consultants/consultants.ts';
import { reassignLead } from '../../domain/consultants/directory.ts';
import { getCrm } from '../../domain/crm/settings.ts';
import { hasCrm, requestAllSyncs, requestSync } from '../../domain/crm/sync-state.ts';
import { Position } from '../../domain/inbox/position.ts';
import { countLeads, listLeads, openLead } from '../../domain/leads/browse.ts';
import { leadsAsCsv } from '../../domain/leads/csv.ts';
import { getWorkspace } from '../../domain/workspaces/workspaces.ts';
import { DAY } from '../../platform/clock.ts';
import { readCursor, toPage } from './frame/paging.ts';
import { type Route, route } from './frame/route.ts';
import { consultantRoutes } from './leads/consultants.ts';
import { crmRoutes, noCrm } from './leads/crm.ts';
import { followUpRoutes } from './leads/follow-ups.ts';
import { webhookRoutes } from './leads/webhooks.ts';

const positionOf = ({ updatedAt, id }: { updatedAt: Date; id: string }) => [updatedAt, id];

export const leadsRoutes: Route[] = [
  route(leadsApi.list, async ({ inWorkspace, member, query: { cursor, limit, ...filter } }) => {
    const before = readCursor(cursor, Position);
    return toPage(await inWorkspace((tx) => listLeads(tx, member, filter, limit + 1, before)), limit, positionOf);
  }),

  route(leadsApi.summary, ({ inWorkspace, member, services: { vault, clock }, query: { days, ...filter } }) =>
    inWorkspace(async (tx) => ({
      ...(await countLeads(tx, member, filter, days ? new Date(clock.now() - days * DAY) : undefined)),
      consultants: (await listConsultants(tx)).sort((a, b) => a.name.localeCompare(b.name)),
      crm: (await getCrm(tx, vault)).kind,
    })),
  ),

  route(leadsApi.export, ({ inWorkspace, member, actor, query }) =>
    inWorkspace(async (tx) => {
      const { slug, timezone } = await getWorkspace(tx);
      await audit(tx, actor, 'leads.exported', slug);
      const content = await leadsAsCsv(tx, member, query, timezone);
      return { name: `${slug}-leads.csv`, type: 'text/csv; charset=utf-8', content };
    }),
  ),

  route(leadsApi.syncAll, ({ inWorkspace, actor }) =>
    inWorkspace(async (tx) => {
      if (!(await hasCrm(tx))) throw noCrm();
      await audit(tx, actor, 'leads.resent', 'CRM', { count: await requestAllSyncs(tx) });
    }),
  ),

  route(leadsApi.get, ({ inWorkspace, member, params }) => inWorkspace((tx) => openLead(tx, member, params.id))),

  route(leadsApi.assign, ({ inWorkspace, member, actor, params, body }) =>
    inWorkspace(async (tx) => reassignLead(tx, actor, (await openLead(tx, member, params.id)).id, body.consultantId)),
  ),

  route(leadsApi.sync, ({ inWorkspace, member, actor, services, params }) =>
    inWorkspace(async (tx) => {
      const { id } = await openLead(tx, member, params.id);
      if (!(await hasCrm(tx))) throw noCrm();
      await requestSync(tx, services.queue, id);
      await audit(tx, actor, 'lead.resent', id);
    }),
  ),

  route(leadsApi.applications, async ({ inWorkspace, member, query: { cursor, limit } }) => {
    const before = readCursor(cursor, Position);
    return toPage(await inWorkspace((tx) => listApplications(tx, member, limit + 1, before)), limit, positionOf);
  }),

  ...crmRoutes,
  ...consultantRoutes,
  ...webhookRoutes,
  ...followUpRoutes,
];

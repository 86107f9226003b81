import { checkCrm, connectCrm } from '../../../connectors/crm/connect.ts';
import { type Crm, CrmError, type CrmUser } from '../../../connectors/crm/crm.ts';
import { crmApi } from '../../../contract/api/lead-settings.ts';
import { importUsers } from '../../../domain/consultants/directory.ts';
import { getCrm, saveCrm } from '../../../domain/crm/settings.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Services } from '../../services.ts';
import { type MemberCaller, type Route, route } from '../frame/route.ts';
import { asPatch } from '../settings/connections.ts';

type Call = MemberCaller & { services: Services };

export const noCrm = () => new Refusal('No CRM is connected. Connect one under Settings, CRM.', 'conflict');

async function connect({ inWorkspace, services: { vault, outbound, clock } }: Call): Promise<Crm> {
  const crm = connectCrm(await inWorkspace((tx) => getCrm(tx, vault)), outbound, clock);
  if (!crm) throw noCrm();
  return crm;
}

async function usersOf(call: Call): Promise<CrmUser[]> {
  return (await connect(call)).users().catch((error) => {
    throw error instanceof CrmError ? new Refusal(error.message) : error;
  });
}

export const crmRoutes: Route[] = [
  route(crmApi.get, async ({ inWorkspace, services }) => {
    const { apiKey, secretKey, ...settings } = await inWorkspace((tx) => getCrm(tx, services.vault));
    return { settings, secrets: { apiKey: Boolean(apiKey), secretKey: Boolean(secretKey) } };
  }),

  route(crmApi.change, ({ inWorkspace, services, actor, body }) =>
    inWorkspace((tx) => saveCrm(tx, services.vault, actor, asPatch(body))),
  ),

  route(crmApi.check, async (call) => checkCrm(await connect(call))),

  route(crmApi.users, usersOf),

  route(crmApi.importUsers, async (call) => {
    const chosen = (await usersOf(call)).filter(({ id }) => call.body.ids.includes(id));
    const missing = call.body.ids.find((id) => !chosen.some((user) => user.id === id));
    if (missing) throw new Refusal(`The CRM has no active user "${missing}".`);
    await call.inWorkspace((tx) => importUsers(tx, call.actor, chosen));
  }),
];

import { consultantsApi } from '../../../contract/api/lead-settings.ts';
import { listConsultants, saveConsultant } from '../../../domain/consultants/consultants.ts';
import { addConsultant, consultantsByName } from '../../../domain/consultants/directory.ts';
import { getRecruiter, saveRecruiter } from '../../../domain/crm/settings.ts';
import { type MemberCaller, type Route, route } from '../frame/route.ts';
import { asPatch, findByKey } from '../settings/connections.ts';

function change({ inWorkspace, actor }: MemberCaller, key: string, patch: Parameters<typeof saveConsultant>[3]) {
  return inWorkspace(async (tx) => {
    findByKey(await listConsultants(tx), key, 'consultant');
    await saveConsultant(tx, actor, key, patch);
  });
}

export const consultantRoutes: Route[] = [
  route(consultantsApi.list, ({ inWorkspace }) =>
    inWorkspace(async (tx) => ({ consultants: await consultantsByName(tx), recruiter: await getRecruiter(tx) })),
  ),

  route(consultantsApi.add, async ({ inWorkspace, actor, body }) => ({
    key: await inWorkspace((tx) => addConsultant(tx, actor, asPatch(body))),
  })),

  route(consultantsApi.change, (call) => change(call, call.params.key, asPatch(call.body))),

  route(consultantsApi.remove, (call) => change(call, call.params.key, { enabled: false })),

  route(consultantsApi.setRecruiter, ({ inWorkspace, actor, body }) =>
    inWorkspace((tx) => saveRecruiter(tx, actor, body.email)),
  ),
];

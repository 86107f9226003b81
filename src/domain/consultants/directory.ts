import { sql } from 'kysely';
import type { CrmUser } from '../../connectors/crm/crm.ts';
import { Email } from '../../contract/basics.ts';
import type { ConsultantSettings } from '../../contract/lead.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { keyFrom, shorten } from '../../platform/text.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { hasCrm } from '../crm/sync-state.ts';
import type { Patch } from '../workspaces/patch.ts';
import { listConsultants, saveConsultant } from './consultants.ts';

const MOST_CONSULTANTS = 500;

/** By name, each with how many leads they have. */
export async function consultantsByName(tx: Tx) {
  const counts = await tx
    .selectFrom('leads')
    .select(['consultantId', sql<number>`count(*)::integer`.as('count')])
    .groupBy('consultantId')
    .execute();
  return (await listConsultants(tx))
    .map((each) => ({ ...each, leads: counts.find(({ consultantId }) => consultantId === each.id)?.count ?? 0 }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** Returns their key. That of someone who has left is not used again, or the newcomer would get their leads. */
export async function addConsultant(tx: Tx, actor: Actor, settings: Patch<ConsultantSettings>): Promise<string> {
  await tx.lock(`consultants ${tx.workspaceId}`);
  const all = await tx.selectFrom('consultants').select(['key', 'enabled']).execute();
  if (all.filter(({ enabled }) => enabled).length >= MOST_CONSULTANTS) {
    throw new Refusal(`A workspace can have at most ${MOST_CONSULTANTS} consultants.`);
  }
  const wanted = keyFrom(settings.name ?? '') || 'consultant';
  let key = wanted;
  for (let count = 2; all.some((each) => each.key === key); count++) key = `${wanted}-${count}`;
  await saveConsultant(tx, actor, key, settings);
  return key;
}

export async function importUsers(tx: Tx, actor: Actor, users: CrmUser[]): Promise<void> {
  await tx.lock(`consultants ${tx.workspaceId}`);
  const consultants = await listConsultants(tx);
  for (const { id: crmUser, name, ...user } of users) {
    if (consultants.some((each) => each.crmUser === crmUser)) continue;
    const email = Email.safeParse(user.email).data;
    const known = consultants.find((each) => email && each.email === email);
    if (known) await saveConsultant(tx, actor, known.key, { crmUser });
    else await addConsultant(tx, actor, { name: shorten(name, 200), email, crmUser });
  }
}

export async function reassignLead(tx: Tx, actor: Actor, leadId: string, consultantId: string): Promise<void> {
  if (await hasCrm(tx)) throw new Refusal('A lead follows its owner in the CRM. Reassign it there.', 'conflict');
  const consultant = (await listConsultants(tx)).find(({ id }) => id === consultantId);
  if (!consultant) throw new Refusal('There is no such consultant.', 'not-found');
  await tx.updateTable('leads').set({ consultantId }).where('id', '=', leadId).execute();
  await audit(tx, actor, 'lead.assigned', leadId, { consultant: consultant.key });
  tx.signal('leads', leadId);
}

import type { Finding } from '../../../contract/channel.ts';
import { fold } from '../../../platform/text.ts';
import { type Fields, fields, list, string } from '../../fields.ts';
import { ok, problem } from '../../findings.ts';
import { CrmError } from '../crm.ts';
import type { LeadRatApi } from './api.ts';

/** In the account's own order, each followed by its sub-statuses. */
async function listStatuses(api: LeadRatApi): Promise<Fields[]> {
  const statuses = (await api.list('/lead/status')).sort((a, b) => Number(a.orderRank) - Number(b.orderRank));
  return statuses.flatMap((status) => [status, ...list(status.childTypes)]);
}

const named = (statuses: Fields[], name: string) =>
  statuses.find((each) =>
    [each.displayName, each.status, each.id].some((own) => fold(string(own) ?? '') === fold(name)),
  );

const idOfStatus = ({ status }: Fields) => fields(fields(status).childType).id ?? fields(status).id;

/** What an update must send back, or it may be cleared. */
export const statusFields = (record: Fields): Fields => ({ leadStatusId: idOfStatus(record) });

/** A lead that the team has moved on, to any status but the first and the `mapped` ones, stays where it is. */
export async function setStatus(api: LeadRatApi, id: string, name: string, mapped: string[]): Promise<void> {
  const statuses = await listStatuses(api);
  const leadStatusId = named(statuses, name)?.id;
  if (!leadStatusId) throw new CrmError('refused', `LeadRat has no status "${name}".`);
  const record = await api.lead(id);
  const movable = [undefined, statuses[0]?.id, ...mapped.map((each) => named(statuses, each)?.id)];
  if (!record || idOfStatus(record) === leadStatusId || !movable.includes(idOfStatus(record))) return;

  const { notes, scheduledDate } = record;
  await api.call('PUT', `/lead/status/${id}`, { id, leadStatusId, notes, scheduledDate });
  if (idOfStatus((await api.lead(id)) ?? {}) !== leadStatusId) {
    throw new CrmError('refused', `LeadRat accepted the status "${name}", but did not set it.`);
  }
}

export async function checkStatuses(api: LeadRatApi, mapped: string[]): Promise<Finding[]> {
  if (mapped.length === 0) return [];
  const statuses = await listStatuses(api);
  const missing = mapped.filter((name) => !named(statuses, name));
  const mend = `Use one of: ${statuses.map(({ displayName }) => displayName).join(', ')}.`;
  const verdict =
    missing.length > 0 ? problem(`LeadRat has no "${missing.join('" or "')}".`, mend) : ok('LeadRat has each one.');
  return [{ title: 'Statuses', ...verdict }];
}

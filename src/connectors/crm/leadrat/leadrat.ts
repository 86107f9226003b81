import type { Clock } from '../../../platform/clock.ts';
import type { Outbound } from '../../../platform/outbound.ts';
import { type Fields, joined, list, string } from '../../fields.ts';
import { ok } from '../../findings.ts';
import { type Crm, CrmError, type CrmLead, fillable } from '../crm.ts';
import type { Connection } from '../exchange.ts';
import { callingCodeOf, isSamePhone, searchTermsOf } from '../phones.ts';
import { leadRatApi, one } from './api.ts';
import { withNotes } from './notes.ts';
import { checkStatuses, setStatus, statusFields } from './statuses.ts';

const PHONE_FIELDS = [
  ['contactNo', 'countryCode'],
  ['alternateContactNo', 'altCountryCode'],
] as const;

const holds = (record: Fields, phone: string) =>
  PHONE_FIELDS.some(([number, code]) => isSamePhone(phone, record[number], record[code]));

/** The numbers that a record lacks go into its empty fields. */
function phoneFields(record: Fields, phones: string[]): Fields {
  const missing = phones.filter((phone) => !holds(record, phone));
  const empty = PHONE_FIELDS.filter(([number]) => !record[number]).slice(0, missing.length);
  const filled = empty.map(([number, code], index) => ({
    [number]: missing[index],
    [code]: callingCodeOf(missing[index]),
  }));
  return Object.assign({}, ...filled);
}

/** A lead with no owner may hold the GUID of zeros. */
const ownerOf = ({ assignTo }: Fields) => string(assignTo)?.replace(/^[0-]+$/, '') || undefined;

export function connectLeadRat(connection: Connection, outbound: Outbound, clock: Clock): Crm {
  const { leadSource, statuses, subSources } = connection;
  const api = leadRatApi(connection, outbound, clock);

  async function search(term: string, matches: (record: Fields) => boolean): Promise<string | undefined> {
    const found = await api.list('/lead', { SearchByNameOrNumber: term });
    return string(found.find((record) => !record.isArchived && matches(record))?.id);
  }

  /** An update takes the whole lead, so all that was read is sent back. */
  async function fill(id: string, record: Fields, lead: CrmLead): Promise<void> {
    const enquiry = one(record.enquiry);
    const subSource = lead.isRegraded ? subSources[lead.temperature] : undefined;
    const graded = fillable(enquiry, { subSource }, { ...lead, written: Object.values(subSources) });
    const details = {
      ...fillable(record, { name: lead.name, email: lead.email }, lead),
      ...phoneFields(record, lead.phones),
    };
    if (Object.keys({ ...details, ...graded }).length === 0) return;
    const projectsList = list(record.projects).map(({ name }) => name);
    const whole = { ...record, ...statusFields(record), projectsList, ...details, enquiry: { ...enquiry, ...graded } };
    await api.call('PUT', `/lead/${id}`, whole);
  }

  /** Returns the record as it then is. */
  async function writeNotes(id: string, record: Fields, lead: CrmLead): Promise<Fields | undefined> {
    const held = string(record.notes) ?? '';
    const notes = withNotes(held, lead.notes);
    if (notes === held) return record;
    await api.call('PUT', `/lead/notes/${id}`, { id, notes });
    const saved = await api.lead(id);
    if (!saved || string(saved.notes)?.includes(lead.notes.at(-1)?.signature ?? '')) return saved;
    throw new CrmError('busy', 'LeadRat accepted the note, but does not show it.');
  }

  return {
    async find(lead) {
      for (const phone of lead.phones) {
        for (const term of searchTermsOf(phone)) {
          const id = await search(term, (record) => holds(record, phone));
          if (id) return id;
        }
      }
      // A record that was made with no number is known by Foyer's own notes.
      const isSigned = ({ notes }: Fields) => lead.notes.some(({ signature }) => string(notes)?.includes(signature));
      return search(lead.name, isSigned);
    },

    async create(lead) {
      const { name, email, ownerId: assignTo } = lead;
      const enquiry = { leadSource, subSource: subSources[lead.temperature] };
      const fresh = {
        name,
        email,
        assignTo,
        ...phoneFields({}, lead.phones),
        notes: withNotes('', lead.notes),
        enquiry,
      };
      const id = string((await api.call('POST', '/lead', fresh)).data);
      if (!id) throw new CrmError('unknown', "LeadRat did not give the new lead's ID.");
      return id;
    },

    async update(id, lead) {
      const found = await api.lead(id);
      const record = found && (await writeNotes(id, found, lead));
      if (!record) return undefined;
      await fill(id, record, lead);
      const ownerId = ownerOf(record) ?? lead.ownerId;
      if (ownerId !== ownerOf(record)) {
        await api.call('PUT', `/lead/assign/${id}`, { leadId: id, assignToUserId: ownerId });
      }
      const status = lead.isRegraded && statuses[lead.temperature];
      if (status) await setStatus(api, id, status, Object.values(statuses));
      return { ownerId };
    },

    async users() {
      const active = (await api.list('/user', { Status: 'true' })).filter(({ isActive }) => isActive !== false);
      return active.map((user) => ({
        id: String(user.userId ?? user.id),
        name: joined([user.firstName, user.lastName], ' ') || String(user.userName),
        email: string(user.email),
      }));
    },

    async check() {
      await api.call('GET', '/lead?PageNumber=1&PageSize=1');
      return [{ title: 'Leads', ...ok('Leads can be read.') }, ...(await checkStatuses(api, Object.values(statuses)))];
    },
  };
}

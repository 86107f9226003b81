import type { Outbound } from '../../../platform/outbound.ts';
import { type Fields, fields, joined, list, string } from '../../fields.ts';
import { ok, warning } from '../../findings.ts';
import { type Crm, type CrmLead, fillable } from '../crm.ts';
import type { Answer, Connection, Method } from '../exchange.ts';
import { isSamePhone, searchTermsOf } from '../phones.ts';
import { CONTACTS, hubSpotApi, VERSION } from './api.ts';
import { addNotes } from './notes.ts';
import { LEAD_ID, missingProperties, provideProperties, TEMPERATURE } from './properties.ts';

const PHONE_FIELDS = ['phone', 'mobilephone'];
const READ = ['firstname', 'lastname', 'email', ...PHONE_FIELDS, 'hubspot_owner_id', LEAD_ID].join(',');
const MOST_FILTER_GROUPS = 5;

const holds = (held: Fields, phone: string) => PHONE_FIELDS.some((field) => isSamePhone(phone, held[field]));

/** HubSpot names the contact that holds a unique value only in the text of its refusal. */
function holderIn({ body }: Answer): string | undefined {
  const [, existing, holder] = string(body.message)?.match(/Existing ID: (\d+)|(\d+) already has that value/) ?? [];
  return existing ?? holder;
}

/** A name is not split, as no rule finds the surname in every language. */
function changesTo(held: Fields, lead: CrmLead): Fields {
  const missing = lead.phones.filter((phone) => !holds(held, phone));
  const phones = PHONE_FIELDS.filter((field) => !held[field]).map((field, index) => [field, missing[index]]);
  const firstname = held.lastname ? undefined : lead.name;
  const values = { firstname, email: lead.email, hubspot_owner_id: lead.ownerId, [LEAD_ID]: lead.id };
  const graded = lead.isRegraded && { [TEMPERATURE]: lead.temperature };
  return { ...fillable(held, { ...values, ...Object.fromEntries(phones) }, lead), ...graded };
}

export function connectHubSpot(connection: Connection, outbound: Outbound): Crm {
  const api = hubSpotApi(connection, outbound);
  let provided: Promise<void> | undefined;
  const ready = () => {
    provided ??= provideProperties(api);
    return provided;
  };

  async function findBy(idProperty: string, value: string | undefined): Promise<string | undefined> {
    return value && string((await api.get(`${CONTACTS}/${encodeURIComponent(value)}?idProperty=${idProperty}`))?.id);
  }

  async function findByPhone(phone: string): Promise<string | undefined> {
    const filterGroups = searchTermsOf(phone)
      .flatMap((value) => PHONE_FIELDS.map((propertyName) => ({ filters: [{ propertyName, operator: 'EQ', value }] })))
      .slice(0, MOST_FILTER_GROUPS);
    const { results } = await api.call('POST', `${CONTACTS}/search`, {
      filterGroups,
      properties: PHONE_FIELDS,
      limit: 100,
    });
    return string(list(results).find(({ properties }) => holds(fields(properties), phone))?.id);
  }

  /** An address that HubSpot will not put on this contact is left out. It is in the note too. */
  async function write(method: Method, path: string, properties: Fields): Promise<Answer> {
    const answer = await api.send(method, path, { properties });
    const isTaken = method === 'PATCH' && holderIn(answer);
    const isInvalid = list(answer.body.errors).some(({ code }) => code === 'INVALID_EMAIL');
    return properties.email && (isTaken || isInvalid)
      ? write(method, path, { ...properties, email: undefined })
      : answer;
  }

  return {
    async find(lead) {
      await ready();
      let id = await findBy(LEAD_ID, lead.id);
      for (const phone of lead.phones) id ??= await findByPhone(phone);
      return id ?? findBy('email', lead.email);
    },

    async create(lead) {
      const answer = await write('POST', CONTACTS, changesTo({}, lead));
      return holderIn(answer) ?? String(api.accepted(answer).id);
    },

    async update(id, lead) {
      await ready();
      const contact = await api.get(`${CONTACTS}/${id}?properties=${READ}`);
      if (!contact) return undefined;
      const held = fields(contact.properties);
      await addNotes(api, String(contact.id), lead.notes);
      const changes = changesTo(held, lead);
      if (Object.keys(changes).length > 0) api.accepted(await write('PATCH', `${CONTACTS}/${contact.id}`, changes));
      return { ownerId: string(held.hubspot_owner_id) ?? lead.ownerId };
    },

    async users() {
      const owners = await api.list(`/crm/owners/${VERSION}`, 100);
      return owners.map(({ id, firstName, lastName, email }) => ({
        id: String(id),
        name: joined([firstName, lastName], ' ') || String(email ?? id),
        email: string(email),
      }));
    },

    async check() {
      await api.call('GET', `${CONTACTS}?limit=1`);
      const missing = (await missingProperties(api)).map(({ name }) => name);
      const mend = 'The first lead makes them, if the key has the scope crm.schemas.contacts.write.';
      const verdict = missing.length > 0 ? warning(`Not made yet: ${missing.join(', ')}.`, mend) : ok('Both exist.');
      return [
        { title: 'Leads', ...ok('Contacts can be read.') },
        { title: 'Properties', ...verdict },
      ];
    },
  };
}

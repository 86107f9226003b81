import { type CrmRequest, type Reply, startCrmServer } from './server.ts';

const BUILT_IN = ['firstname', 'lastname', 'email', 'phone', 'mobilephone', 'hubspot_owner_id'];
const error = (status: number, category: string, message: string, code?: string): Reply => [
  status,
  { status: 'error', category, message, correlationId: 'c0ffee', errors: code && [{ code }] },
];
const invalid = (message: string, code?: string) => error(400, 'VALIDATION_ERROR', message, code);
const NOT_FOUND = error(404, 'OBJECT_NOT_FOUND', 'resource not found');

/** HubSpot's dated API. Its search never shows what Foyer has written, as if it always lagged. */
export async function startHubSpot() {
  let ids = 100;
  const crm = {
    contacts: [] as { id: string; properties: any; indexed: boolean }[],
    notes: [] as { id: string; contactId: string; body: string }[],
    owners: [] as any[],
    properties: new Map<string, any>(BUILT_IN.map((name) => [name, { name, hasUniqueValue: name === 'email' }])),
    mayMakeProperties: true,
    addOwner(firstName: string, lastName: string) {
      crm.owners.push({ id: String(++ids), userId: ++ids, firstName, lastName, email: `${firstName}@palm.example` });
      return crm.owners.at(-1).id as string;
    },
    addContact(properties: object, indexed = true) {
      crm.contacts.push({ id: String(++ids), properties, indexed });
      return crm.contacts.at(-1)!;
    },
  };

  function violation(what: string): Reply {
    server.violations.push(what);
    return invalid(what);
  }

  function refusalOf(properties: Record<string, string>, id?: string): Reply | undefined {
    for (const [name, value] of Object.entries(properties)) {
      const { options, hasUniqueValue } = crm.properties.get(name) ?? {};
      const holder = hasUniqueValue && crm.contacts.find((each) => each.id !== id && each.properties[name] === value);
      const allowed =
        name === 'hubspot_owner_id' ? crm.owners.map((owner) => owner.id) : options?.map((each: any) => each.value);
      if (!crm.properties.has(name)) return invalid(`Property "${name}" does not exist`, 'PROPERTY_DOESNT_EXIST');
      if (allowed && !allowed.includes(value)) return invalid(`${value} was not one of the options`, 'INVALID_OPTION');
      if (name === 'email' && value.endsWith('.con'))
        return invalid(`Email address ${value} is invalid`, 'INVALID_EMAIL');
      if (holder && name === 'email' && !id)
        return error(409, 'CONFLICT', `Contact already exists. Existing ID: ${holder.id}`);
      if (holder) return invalid(`Cannot set ${name} on ${id ?? 7}. ${holder.id} already has that value.`);
    }
  }

  function search({ filterGroups, properties }: any): Reply {
    if (filterGroups.length > 5) return violation('too many filter groups');
    const national = (held = '') => held.replace(/^\+(971|966|55)|\D/g, '').replace(/^0/, '');
    const fits = (held: any) => (filter: any) => national(held[filter.propertyName]) === filter.value;
    const found = crm.contacts.filter(
      (each) => each.indexed && filterGroups.some(({ filters }: any) => filters.every(fits(each.properties))),
    );
    return [200, { total: found.length, results: found.map((contact) => shown(contact, properties)) }];
  }

  const shown = ({ id, properties }: any, names: string[]) => ({
    id,
    properties: Object.fromEntries(names.map((name) => [name, properties[name] ?? null])),
  });

  function oneContact(method: string, key: string, query: URLSearchParams, body: any): Reply {
    const by = query.get('idProperty');
    if (by && !crm.properties.get(by)?.hasUniqueValue) return invalid(`${by} is not a unique property`);
    const contact = crm.contacts.find(({ id, properties }) => (by ? properties[by] : id) === key);
    if (!contact) return NOT_FOUND;
    if (method === 'PATCH') {
      return (
        refusalOf(body.properties, contact.id) ?? [
          200,
          { id: key, properties: Object.assign(contact.properties, body.properties) },
        ]
      );
    }
    const firstNotes = page(
      notesOf(contact.id).map(({ id }) => ({ id })),
      new URLSearchParams(),
      100,
    );
    const associations = query.get('associations') === 'notes' ? { notes: firstNotes } : undefined;
    return [200, { ...shown(contact, query.get('properties')?.split(',') ?? ['email']), associations }];
  }

  const notesOf = (id: string) => crm.notes.filter(({ contactId }) => contactId === id);

  function page(items: object[], query: URLSearchParams, size: number) {
    const start = Number(query.get('after'));
    const paging = start + size < items.length ? { next: { after: String(start + size) } } : undefined;
    return { results: items.slice(start, start + size), paging };
  }

  function addNote({ properties, associations: [{ to, types }] }: any): Reply {
    if (!Date.parse(properties.hs_timestamp) || types[0].associationTypeId !== 202) return violation('note');
    crm.notes.push({ id: String(++ids), contactId: to.id, body: properties.hs_note_body });
    return [201, { id: String(ids) }];
  }

  function answer({ line, query, headers, body }: CrmRequest): Reply {
    if (headers.authorization !== 'Bearer hubspot-key')
      return error(401, 'INVALID_AUTHENTICATION', 'Authentication credentials not found.');
    if (!line.includes('/2026-09')) return violation(`undated path: ${line}`);
    const route = line.replace('/2026-09', '').replace('/crm', '');
    const last = decodeURIComponent(route.split('/').at(-1)!);
    if (route === 'GET /owners') return [200, page(crm.owners, query, 2)];
    const [, noted] = route.match(/^GET \/objects\/contacts\/(\d+)\/associations\/notes$/) ?? [];
    if (noted)
      return [
        200,
        page(
          notesOf(noted).map(({ id }) => ({ toObjectId: id })),
          query,
          500,
        ),
      ];
    if (route.startsWith('GET /properties/contacts/'))
      return crm.properties.has(last) ? [200, crm.properties.get(last)] : NOT_FOUND;
    if (route === 'POST /properties/contacts') {
      if (!crm.mayMakeProperties) return error(403, 'MISSING_SCOPES', 'This app needs crm.schemas.contacts.write.');
      if (!['groupName', 'name', 'label', 'type', 'fieldType'].every((field) => body[field]))
        return violation('property');
      if (crm.properties.has(body.name)) return error(409, 'OBJECT_ALREADY_EXISTS', 'The property already exists.');
      crm.properties.set(body.name, body);
      return [201, body];
    }
    if (route === 'GET /objects/contacts') return [200, { results: [] }];
    if (route === 'POST /objects/contacts')
      return refusalOf(body.properties) ?? [201, crm.addContact(body.properties, false)];
    if (route === 'POST /objects/contacts/search') return search(body);
    if (/^(GET|PATCH) \/objects\/contacts\//.test(route)) return oneContact(route.split(' ')[0]!, last, query, body);
    if (route === 'POST /objects/notes') return addNote(body);
    if (route !== 'POST /objects/notes/batch/read') return violation(line);
    if (body.inputs.length > 100) return violation('too many inputs');
    const asked = crm.notes.filter((note) => body.inputs.some(({ id }: any) => id === note.id));
    return [200, { results: asked.map((note) => ({ id: note.id, properties: { hs_note_body: note.body } })) }];
  }

  const server = await startCrmServer(answer);
  return Object.assign(crm, { server, settings: { kind: 'hubspot', baseUrl: server.url, apiKey: 'hubspot-key' } });
}

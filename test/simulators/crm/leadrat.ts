import { randomUUID } from 'node:crypto';
import { type CrmRequest, type Reply, startCrmServer } from './server.ts';

const NOBODY = '00000000-0000-0000-0000-000000000000';
const ok = (data: unknown): Reply => [200, { succeeded: true, message: null, errors: null, data }];
const refusal = (status: number, error: string): Reply => [
  status,
  { succeeded: false, message: null, errors: [error] },
];

/** LeadRat as its public clients describe it. Where they say nothing it is unkind: an update clears what it omits. */
export async function startLeadRat() {
  const statuses = ['New', 'Hot', 'Warm', 'Meeting scheduled'].map((displayName, orderRank) => ({
    id: randomUUID(),
    status: displayName.toLowerCase().replace(' ', '_'),
    displayName,
    orderRank,
    childTypes: [],
  }));
  const crm = {
    leads: [] as any[],
    users: [] as any[],
    tokens: new Set<string>(),
    statuses,
    /** Search does not show these yet. */
    unindexed: new Set<any>(),
    searchLags: false,
    ignoresStatus: false,
    onDuplicate: 'create' as 'create' | 'refuse' | 'conflict',
    addUser(firstName: string, lastName: string, more = {}) {
      const email = `${firstName.toLowerCase()}@palm.example`;
      crm.users.push({
        userId: randomUUID(),
        firstName,
        lastName,
        userName: firstName,
        email,
        isActive: true,
        ...more,
      });
      return crm.users.at(-1).userId as string;
    },
    addLead(fields: object) {
      const lead: any = { id: randomUUID(), assignTo: NOBODY, isArchived: false, status: statuses[0], ...fields };
      crm.leads.push(lead);
      if (crm.searchLags) crm.unindexed.add(lead);
      return lead;
    },
  };

  function page(items: unknown[], query: URLSearchParams): Reply {
    const [number, size] = [Number(query.get('PageNumber')), Number(query.get('PageSize'))];
    if (!(number >= 1 && size >= 1 && size <= 200)) return violation('paging');
    const shown = items.slice((number - 1) * size, number * size);
    return [200, { succeeded: true, items: shown, itemsCount: shown.length, totalCount: items.length }];
  }

  function violation(what: string): Reply {
    server.violations.push(what);
    return refusal(400, `Invalid ${what}`);
  }

  function create({ assignTo = NOBODY, ...body }: any): Reply {
    if (!body.name || !body.enquiry?.leadSource)
      return [500, { succeeded: false, errors: ['Object reference not set'] }];
    const isTwin = body.contactNo && crm.leads.some(({ contactNo }) => body.contactNo.endsWith(contactNo));
    if (isTwin && crm.onDuplicate !== 'create')
      return refusal(crm.onDuplicate === 'refuse' ? 200 : 409, 'Duplicate lead');
    return ok(crm.addLead({ ...body, assignTo }).id);
  }

  function change(lead: any, part: string | undefined, body: any): Reply {
    if ((body.id ?? body.leadId) !== lead.id) return violation('id');
    const status = statuses.find(({ id }) => id === body.leadStatusId);
    if (part === 'notes') lead.notes = body.notes;
    else if (part === 'assign') lead.assignTo = body.assignToUserId;
    else if (!status) return violation('leadStatusId');
    else if (part === 'status') lead.status = crm.ignoresStatus ? lead.status : status;
    else {
      const { projectsList = [], leadStatusId, ...whole } = body;
      for (const field of Object.keys(lead)) delete lead[field];
      Object.assign(lead, whole, { status, projects: projectsList.map((name: string) => ({ name })) });
    }
    return ok(true);
  }

  function answer({ line, query, headers, body }: CrmRequest): Reply {
    if (headers.tenant !== 'palm') return refusal(401, 'Unknown tenant');
    if (line === 'POST /authentication/token') {
      if (body.apiKey !== 'leadrat-key' || body.secretKey !== 'leadrat-secret') return refusal(401, 'Invalid keys');
      const accessToken = randomUUID();
      crm.tokens.add(`Bearer ${accessToken}`);
      return ok({ accessToken, expiresIn: 3600 });
    }
    if (!crm.tokens.has(headers.authorization!)) return [401, {}];
    if (body?.notes?.length > 4000) return violation('notes');
    if ([body?.contactNo, body?.alternateContactNo].some((no) => no && !/^\+?\d{7,15}$/.test(no)))
      return violation('phone');
    const user = body?.assignToUserId ?? body?.assignTo ?? NOBODY;
    if (user !== NOBODY && !crm.users.some(({ userId }) => userId === user)) return refusal(200, 'No such user');

    if (line === 'GET /user') return page(crm.users, query);
    if (line === 'GET /lead/status') return page(statuses, query);
    if (line === 'POST /lead') return create(body);
    if (line === 'GET /lead') {
      const term = query.get('SearchByNameOrNumber') ?? '';
      const fits = (lead: any) => !crm.unindexed.has(lead) && `${lead.name} ${lead.contactNo}`.includes(term);
      return page(crm.leads.filter(fits), query);
    }
    const [, method, part, id] = line.match(/^(GET|PUT) \/lead\/(?:(notes|assign|status)\/)?([\w-]+)$/) ?? [];
    if (!id) return violation(line);
    const lead = crm.leads.find((each) => each.id === id);
    if (!lead) return refusal(404, 'No lead found by this id');
    return method === 'GET' ? ok([{ ...lead, enquiry: [lead.enquiry] }]) : change(lead, part, body);
  }

  const server = await startCrmServer(answer);
  const settings = {
    kind: 'leadrat',
    baseUrl: server.url,
    tenant: 'palm',
    apiKey: 'leadrat-key',
    secretKey: 'leadrat-secret',
  };
  return Object.assign(crm, { server, settings });
}

import { expect, test } from 'vitest';
import { leadOf } from '../../../src/domain/leads/leads.ts';
import { HOUR, MINUTE } from '../../../src/platform/clock.ts';
import { startLeadRat } from '../../simulators/crm/leadrat.ts';
import { heldDeadline } from '../../support/deadlines.ts';
import { gate, useFoyer } from '../../support/foyer.ts';
import { openAgency, useCrm } from '../../support/leads.ts';

const foyer = useFoyer();
const CREATE = /^POST \/lead$/;

async function open(settings = {}, known = {}) {
  const crm = await useCrm(startLeadRat);
  const [omar, sara] = [crm.addUser('Omar', 'Haddad'), crm.addUser('Sara', 'Khan')];
  const consultants = { omar: { name: 'Omar', crmUser: omar }, sara: { name: 'Sara', crmUser: sara, away: true } };
  const agency = await openAgency(foyer, { crm: { ...crm.settings, ...settings }, consultants });
  const dana = await agency.customer({ whatsAppPhone: '971501230001', profileName: 'Dana 🌸', ...known });
  async function file(...input: Parameters<typeof dana.lead>) {
    await dana.lead(...input);
    await agency.tried();
  }
  return { crm, agency, dana, file, omar, sara };
}

test('a lead is created and assigned, and each grade goes above all that was there', async () => {
  const { crm, file, omar } = await open();
  await file({ note: 'تريد فيلا\nفي المرابع', budget: 'AED 3m' }, { referral: { headline: 'Villas in Dubai' } });
  expect(crm.leads).toMatchObject([{ name: 'Dana 🌸', contactNo: '+971501230001', assignTo: omar }]);

  crm.leads[0].notes += '\nRang her on Monday';
  await file({ temperature: 'hot', name: 'Dana Saleh', note: 'Ready to buy', phone: '٠٥٥ ٧٦٥ ٤٣٢١' });
  expect(crm.leads).toMatchObject([{ name: 'Dana Saleh', alternateContactNo: '+971557654321', assignTo: omar }]);
  expect(crm.leads[0].notes.split('\n')).toEqual([
    expect.stringMatching(/^\[HOT\] Ready to buy · Name: Dana Saleh · Phone: \+971557654321 · /),
    expect.stringMatching(/^\[WARM\] تريد فيلا في المرابع · Budget: AED 3m · Advert: Villas in Dubai · /),
    'Rang her on Monday',
  ]);
  expect(crm.server.count(/token/)).toBe(1);
});

test('a webhook that comes three times makes one lead with one note', async () => {
  const crm = await useCrm(startLeadRat);
  const agency = await openAgency(foyer, { crm: crm.settings, agent: { tools: ['crm_lead'] } });
  const toolCalls = () => [
    { name: 'crm_lead', input: { temperature: 'hot', note: `Call ${agency.model.calls.length}` } },
  ];
  agency.model.script = () => ({ text: 'Gladly.', toolCalls: toolCalls() });
  const envelope = agency.number.webhook.text('971501230001', 'Book me a viewing');
  await agency.replyAfter(() => Promise.all([agency.post(envelope), agency.post(envelope)]));
  await agency.post(envelope).then(agency.idle).then(agency.tried);
  expect(crm.leads).toMatchObject([{ notes: expect.stringMatching(/^\[HOT\] Call 1[^\n]*$/) }]);
  expect(crm.server.count(CREATE)).toBe(1);
});

test('a record that the CRM has keeps its owner and all that the team typed', async () => {
  const { crm, agency, dana, file, sara } = await open();
  crm.addLead({ name: 'Archived', contactNo: '+971501230001', isArchived: true });
  crm.addLead({ name: 'Same digits in Saudi Arabia', contactNo: '501230001', countryCode: '+966' });
  const typed = {
    name: 'Mrs Saleh',
    email: 'old@example.com',
    assignTo: sara,
    designation: 'Pilot',
    status: crm.statuses[3],
  };
  const kept = { ...typed, projects: [{ name: 'Creek' }], enquiry: { leadSource: 'website', upperBudget: 9 } };
  const record = crm.addLead({ ...kept, contactNo: '501230001', countryCode: '+971', notes: 'Met at the fair' });

  await file({ name: 'Dana', email: 'new@example.com', phone: '055 765 4321' });
  expect(crm.leads).toHaveLength(3);
  expect(record).toMatchObject({ ...kept, alternateContactNo: '+971557654321' });
  expect(record.notes).toMatch(/^\[WARM\].*new@example.com.*\nMet at the fair$/);
  expect((await agency.inWorkspace((tx) => leadOf(tx, dana.personId)))?.consultant?.name).toBe('Sara');
});

test('a Brazilian mobile is found with or without its ninth digit, and a landline is not it', async () => {
  const { crm, file, omar } = await open({}, { whatsAppPhone: '551187654321' });
  const landline = crm.addLead({ name: 'Office 1187654321', contactNo: '+551137654321' });
  const mobile = crm.addLead({ name: 'Bia', contactNo: '1187654321', countryCode: '+55' });
  await file();
  expect(crm.leads).toHaveLength(2);
  expect([landline.notes, mobile.notes, mobile.assignTo]).toEqual([undefined, expect.stringMatching(/WARM/), omar]);
});

test.each(['refuse', 'conflict'] as const)(
  'a create that is refused as a duplicate (%s) joins that record',
  async (how) => {
    const { crm, agency, file } = await open();
    crm.onDuplicate = how;
    crm.server.fail(CREATE, () => crm.addLead({ name: 'Dana', contactNo: '501230001', email: 'other@example.com' }));
    await file({ note: 'First', email: 'dana@example.com' });
    await file({ note: 'Second' });
    expect(crm.leads).toMatchObject([
      { email: 'other@example.com', notes: expect.stringMatching(/Second.*\n.*First/) },
    ]);
    expect(await agency.alerts()).toEqual([]);
  },
);

test.each(['hang', 'break', 'bad-gateway'] as const)(
  'a create that succeeds unseen (%s) is not repeated, though search lags',
  async (fault) => {
    const { timeoutMs, end } = heldDeadline();
    const { crm, agency, dana, file } = await open({ timeoutMs });
    crm.searchLags = true;
    crm.server.fail(CREATE, fault);
    await dana.lead({ note: 'Wants a villa' });
    if (fault === 'hang')
      await expect
        .poll(() => crm.leads)
        .toHaveLength(1)
        .then(end);
    await agency.tried();
    await file({ note: 'Wants a villa' });
    await agency.later(MINUTE);
    crm.unindexed.clear();
    await agency.later(MINUTE);
    expect(crm.leads).toHaveLength(1);
    expect(crm.leads[0].notes.match(/Wants a villa/g)).toHaveLength(1);
    expect([await agency.failures(), await agency.alerts()]).toEqual([[], []]);
  },
);

test('a create that really failed is made once search has had its time', async () => {
  const { crm, agency, file } = await open();
  crm.server.fail(CREATE, [500, {}]);
  await file();
  await agency.later(6 * MINUTE);
  expect([crm.leads.length, await agency.failures()]).toEqual([1, []]);
});

test('someone with a hidden number gets no phone, and one record even if they are renamed meanwhile', async () => {
  const { crm, agency, file } = await open({}, { whatsAppPhone: 'AE.13491208655302741918' });
  crm.server.fail(CREATE, 'break');
  await file({ phone: 'AE.13491208655302741918' });
  await file({ name: 'Noor' });
  await agency.later(6 * MINUTE);
  expect(crm.leads.map(({ name, contactNo }) => [name, contactNo])).toEqual([['Noor', undefined]]);
});

test('what is filed during a slow sync follows it, and the create is on record before it is sent', async () => {
  const { crm, agency, dana } = await open();
  const slow = gate();
  crm.server.fail(CREATE, () => slow.passed);
  await dana.lead({ note: 'One' });
  await expect.poll(() => crm.server.count(CREATE)).toBe(1);
  expect(await agency.column('select crm_doubt from leads')).toMatchObject([{ phones: ['+971501230001'] }]);
  await dana.lead({ note: 'Two' });
  await dana.lead({ note: 'Three', temperature: 'hot' });
  slow.open();
  await agency.tried();
  expect(crm.leads.map(({ notes }) => notes.match(/^\[\w+\] \w+/gm))).toEqual([
    ['[HOT] Three', '[WARM] Two', '[WARM] One'],
  ]);
});

test('a note whose answer was lost is written once, and a token that has ended is renewed', async () => {
  const { crm, agency, file } = await open();
  await file();
  crm.tokens.clear();
  crm.server.fail(/PUT \/lead\/notes/, 'break');
  await file({ note: 'Once' });
  await agency.later(MINUTE);
  expect([crm.leads[0].notes.match(/Once/g), await agency.failures()]).toEqual([['Once'], []]);
});

test('a record that the team deleted is made anew with every note', async () => {
  const { crm, file } = await open();
  await file({ note: 'One' });
  crm.leads.length = 0;
  await file({ note: 'Two' });
  expect(crm.leads).toMatchObject([{ notes: expect.stringMatching(/Two.*\n.*One/) }]);
});

test('a grade sets its status and sub-source, until the team has moved the lead on', async () => {
  const graded = { hot: 'Hot', warm: 'warm' };
  const { crm, agency, file } = await open({ statuses: graded, subSources: graded });
  const state = () => [crm.leads[0].status.displayName, crm.leads[0].enquiry.subSource];
  await file();
  expect(state()).toEqual(['Warm', 'warm']);
  crm.ignoresStatus = true;
  await file({ temperature: 'hot' });
  expect(await agency.failures()).toEqual(['LeadRat accepted the status "Hot", but did not set it.']);
  crm.ignoresStatus = false;
  await agency.later(MINUTE);
  expect(state()).toEqual(['Hot', 'Hot']);

  Object.assign(crm.leads[0], { status: crm.statuses[3], enquiry: { subSource: 'Referral' } });
  await file();
  expect(state()).toEqual(['Meeting scheduled', 'Referral']);
});

test('each write that replaces the notes comes straight after a read, so that the team has the least to lose', async () => {
  const graded = { hot: 'Hot', warm: 'warm' };
  const { crm, file } = await open({ statuses: graded, subSources: graded });
  await file();
  const { requests } = crm.server;
  requests.length = 0;
  await file({ temperature: 'hot', name: 'Dana Saleh', note: 'Ready to buy' });
  const before = requests.flatMap(({ body }, index) => (body?.notes ? [requests[index - 1]?.line] : []));
  expect(before).toEqual(Array(3).fill(`GET /lead/${crm.leads[0].id}`));
});

test('a job that was lost is made up for after a restart', async () => {
  const { crm, agency, dana } = await open();
  const { queue } = foyer.services;
  const add = queue.add;
  queue.add = async () => {};
  await dana.lead();
  await agency.rows('update leads set woken_at = $1', new Date(foyer.clock.now()));
  queue.add = add;
  await foyer.restart();
  await agency.later(6 * MINUTE);
  expect(crm.leads).toHaveLength(1);
});

test('a wrong key is an alert at once, and mending it sends what waited', async () => {
  const { crm, agency, file } = await open({ secretKey: 'wrong' });
  await file();
  expect(await agency.failures()).toEqual(['LeadRat did not accept the credentials: Invalid keys']);
  expect(await agency.alerts()).toEqual(['crm-failing']);
  await agency.apply((workspace) => Object.assign(workspace.crm, crm.settings));
  await agency.tried();
  expect([crm.leads.length, await agency.alerts()]).toEqual([1, []]);
});

test("a day's outage is one alert, and loses nothing", async () => {
  const { crm, agency, file } = await open();
  crm.server.down = true;
  await (await agency.customer()).lead();
  await file({ note: 'Kept' });
  expect(await agency.alerts()).toEqual([]);
  for (let hour = 0; hour < 26; hour++) await agency.later(HOUR);
  expect(await agency.column('select count(*)::integer from alerts')).toEqual([1]);
  crm.server.down = false;
  await agency.later(HOUR);
  expect([crm.leads.length, await agency.failures(), await agency.alerts()]).toEqual([2, [], []]);
  expect(JSON.stringify(foyer.logs)).not.toMatch(/Kept|leadrat-secret/);
});

import { expect, test } from 'vitest';
import { MINUTE } from '../../../src/platform/clock.ts';
import { startHubSpot } from '../../simulators/crm/hubspot.ts';
import { useFoyer } from '../../support/foyer.ts';
import { openAgency, useCrm } from '../../support/leads.ts';

const foyer = useFoyer();
const CREATE = /^POST \/crm\/objects.*contacts$/;

async function open() {
  const crm = await useCrm(startHubSpot);
  const omar = crm.addOwner('Omar', 'Haddad');
  const agency = await openAgency(foyer, {
    crm: crm.settings,
    consultants: { omar: { name: 'Omar', crmUser: omar } },
  });
  const dana = await agency.customer({ whatsAppPhone: '971501230001' });
  async function file(...input: Parameters<typeof dana.lead>) {
    await dana.lead(...input);
    await agency.tried();
  }
  return { crm, agency, file, omar, contacts: () => crm.contacts.map(({ properties }) => properties) };
}

test('a contact gets its owner, its temperature and a note for each grade, as text', async () => {
  const { crm, file, omar, contacts } = await open();
  await file({ note: '<b>Villa</b> & pool' });
  await file({ temperature: 'hot', name: 'عبد الله النعيمي', phone: '۰۵۵۷۶۵۴۳۲۱' });
  expect(contacts()).toEqual([
    {
      ...{ firstname: 'عبد الله النعيمي', phone: '+971501230001', mobilephone: '+971557654321' },
      ...{ hubspot_owner_id: omar, foyer_temperature: 'hot', foyer_lead_id: expect.any(String) },
    },
  ]);
  expect(crm.notes.map(({ body }) => body.split(' · ')[0])).toEqual([
    '[WARM] &lt;b&gt;Villa&lt;/b&gt; &amp; pool',
    '[HOT] Name: عبد الله النعيمي',
  ]);
});

test('a contact with this phone keeps its owner, name and email', async () => {
  const { crm, file, contacts } = await open();
  const abroad = crm.addContact({ firstname: 'Abroad', phone: '+966501230001' });
  const typed = { firstname: 'Dana', lastname: 'Saleh', email: 'old@example.com', mobilephone: '050 123 0001' };
  const { id, properties } = crm.addContact({ ...typed, hubspot_owner_id: crm.addOwner('Sara', 'Khan') });
  const before = { ...properties };
  await file({ name: 'Dana', email: 'new@example.com' });
  expect(contacts()).toEqual([
    abroad.properties,
    { ...before, foyer_temperature: 'warm', foyer_lead_id: expect.any(String) },
  ]);
  expect(crm.notes).toMatchObject([{ contactId: id, body: expect.stringContaining('new@example.com') }]);
});

test('a create that is refused for its email joins the contact that has it', async () => {
  const { crm, file, contacts } = await open();
  crm.server.fail(CREATE, () => crm.addContact({ email: 'dana@example.com' }));
  await file({ email: 'Dana@Example.com' });
  expect([contacts(), crm.notes.length]).toMatchObject([[{ phone: '+971501230001' }], 1]);
});

test('an email that HubSpot will not take holds nothing up', async () => {
  const { crm, agency, file, contacts } = await open();
  await file({ email: 'dana@gmail.con' });
  crm.addContact({ email: 'taken@example.com' });
  await file({ email: 'taken@example.com', temperature: 'hot' });
  expect([contacts()[0].email, contacts()[0].foyer_temperature, await agency.failures()]).toEqual([
    undefined,
    'hot',
    [],
  ]);
});

test('lost answers make no second contact and no second note', async () => {
  const { crm, agency, file } = await open();
  crm.server.fail(CREATE, 'break');
  crm.server.fail(/^POST .*notes$/, 'bad-gateway');
  await file({ note: 'Once' });
  await agency.later(MINUTE);
  await agency.later(MINUTE);
  expect([crm.contacts.length, crm.notes.length, await agency.failures()]).toEqual([1, 1, []]);
});

test('a retried note is found among more notes than fit a page', async () => {
  const { crm, agency, file } = await open();
  const { id: contactId } = crm.addContact({ phone: '+971501230001' });
  for (let id = 1000; id < 1620; id++) crm.notes.push({ id: String(id), contactId, body: 'Rang her' });
  crm.server.fail(/^POST .*notes$/, 'bad-gateway');
  await file({ note: 'Once' });
  await agency.later(MINUTE);
  expect([crm.notes.length, await agency.failures()]).toEqual([621, []]);
});

test.each([423, 477])('a locked or moving account (%i) is waited for, and wakes nobody', async (status) => {
  const { crm, agency, file } = await open();
  const until = new Date(Date.now() + 10 * MINUTE).toUTCString();
  crm.server.fail(CREATE, [status, { status: 'error', message: 'Not now' }, { 'retry-after': until }]);
  await file();
  await agency.later(5 * MINUTE);
  expect([crm.contacts.length, await agency.column('select kind from alerts')]).toEqual([0, []]);
  await agency.later(6 * MINUTE);
  expect(crm.contacts).toHaveLength(1);
});

test('a rate limit is waited out for as long as it asks', async () => {
  const { crm, agency, file } = await open();
  crm.server.fail(CREATE, [429, { status: 'error', errorType: 'RATE_LIMIT' }, { 'retry-after': '600' }]);
  await file();
  await agency.later(5 * MINUTE);
  expect([crm.contacts.length, await agency.failures()]).toEqual([0, ['HubSpot is limiting requests.']]);
  await agency.later(6 * MINUTE);
  expect([crm.contacts.length, await agency.failures()]).toEqual([1, []]);
});

test('a missing scope is named on the lead, and the sync goes on once it is given', async () => {
  const { crm, agency, file } = await open();
  crm.mayMakeProperties = false;
  await file();
  expect(await agency.failures()).toEqual([expect.stringContaining('crm.schemas.contacts.write')]);
  crm.mayMakeProperties = true;
  await agency.later(MINUTE);
  expect([crm.contacts.length, await agency.alerts()]).toEqual([1, []]);
});

test('an ID from one account is never used in another', async () => {
  const { agency, file } = await open();
  await file({ note: 'One' });
  const other = await useCrm(startHubSpot);
  other.addOwner('Omar', 'Haddad');
  const stranger = other.addContact({ firstname: 'Stranger' });
  await agency.apply((workspace) => Object.assign(workspace.crm, other.settings));
  await file({ note: 'Two' });
  expect(stranger.properties).toEqual({ firstname: 'Stranger' });
  expect(other.notes.map(({ contactId }) => contactId)).toEqual([other.contacts[1]?.id, other.contacts[1]?.id]);
});

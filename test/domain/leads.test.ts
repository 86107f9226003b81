import { expect, test } from 'vitest';
import { nextConsultant } from '../../src/domain/consultants/assignment.ts';
import { readingsOfPhone } from '../../src/domain/leads/contact.ts';
import { foldLeads } from '../../src/domain/leads/fold.ts';
import { leadOf, leadsOfMember } from '../../src/domain/leads/leads.ts';
import { startLeadRat } from '../simulators/crm/leadrat.ts';
import { useFoyer } from '../support/foyer.ts';
import { openAgency, useCrm } from '../support/leads.ts';

const foyer = useFoyer();

test.each([
  ['٠٥٠ ١٢٣ ٤٥٦٧', undefined, ['+971501234567']],
  ['\u202a+971 (0)50-123-4567\u202c', undefined, ['+971501234567']],
  ['00447911123456', undefined, ['+447911123456']],
  ['971501234567', '+447911123456', ['+971501234567']],
  ['919876543210', undefined, ['+919876543210']],
  ['07911 123456', '+447400123456', ['+447911123456']],
  ['050 123 4567', '+447400123456', ['+971501234567']],
  ['050 123 4567', '+966551112222', ['+966501234567', '+971501234567']],
  ['this one', '+971501234567', []],
  ['12345', undefined, []],
  ['AE.971501234567', undefined, []],
])('in Dubai, %s from %s reads as %j', (typed, whatsApp, readings) => {
  expect(readingsOfPhone(typed, whatsApp, 'Asia/Dubai')).toEqual(readings);
});

test("the business's country is known by either name of its time zone, and UTC has none", () => {
  expect(readingsOfPhone('098765 43210', undefined, 'Asia/Kolkata')).toEqual(['+919876543210']);
  expect(readingsOfPhone('050 123 4567', undefined, 'UTC')).toEqual([]);
});

test('a person has one lead, which each call enriches, and a repeat adds nothing', async () => {
  const agency = await openAgency(foyer);
  const dana = await agency.customer({ whatsAppPhone: '971501230001', profileName: 'D' });
  await Promise.all([1, 2, 3].map(() => dana.lead({ name: 'Dana\0', service: 'Villa', note: 'First' })));
  const lead = await dana.lead({
    temperature: 'hot',
    name: '',
    budget: '3m',
    phone: 'my office',
    email: 'dana at work',
  });
  expect(lead).toMatchObject({
    name: 'Dana',
    service: 'Villa',
    budget: '3m',
    phone: '+971501230001',
    email: undefined,
  });
  expect(await agency.rows('select temperature, text from lead_notes order by id')).toEqual([
    { temperature: 'warm', text: 'First' },
    { temperature: 'hot', text: 'Phone, as typed: my office\nEmail, as typed: dana at work' },
  ]);
  expect(await agency.column("select action from audit_log where actor = 'agent' order by id")).toEqual([
    'lead.created',
    'lead.updated',
  ]);
});

const consultants = {
  amal: { name: 'Amal', languages: ['ar', 'en'], services: ['Visas', 'إقامة'], email: 'amal@example.com' },
  ben: { name: 'Ben', languages: ['en'], services: ['visa'] },
  cara: { name: 'Cara', languages: ['en'] },
  dev: { name: 'Dev', languages: ['hi'], services: ['Renting'], default: true },
  eve: { name: 'Eve', away: true },
};

test('leads go by service and language, in turn, and otherwise to the default', async () => {
  const agency = await openAgency(foyer, { consultants });
  const assigned = [];
  for (const [service, language] of [
    ['Golden visa', 'en'],
    ['Golden visa', 'en'],
    ['Golden visa', 'en'],
    ['الإقامة الذهبية', 'ar'],
    ['Revisal of a contract', 'en'],
    ['Achat', 'fr'],
  ]) {
    assigned.push((await (await agency.customer({ language })).lead({ service })).consultant?.name);
  }
  expect(assigned).toEqual(['Amal', 'Ben', 'Amal', 'Amal', 'Cara', 'Dev']);
  expect(await agency.inWorkspace((tx) => leadsOfMember(tx, 'Amal@example.com'))).toHaveLength(3);
});

test('whoever was named gets the lead and keeps it while away, until they leave', async () => {
  const agency = await openAgency(foyer, { consultants: structuredClone(consultants) });
  const [dana, quicker] = [await agency.customer(), await agency.customer()];
  const next = () => agency.inWorkspace((tx) => nextConsultant(tx, { ...dana, service: 'visa' }));
  const named = await next();
  await quicker.lead({ service: 'visa' });
  expect((await dana.lead({ service: 'visa' }, { consultantId: named?.id })).consultant).toEqual(named);

  await agency.apply((file) => Object.assign(file.consultants.amal, { away: true }));
  expect([(await dana.lead({ note: 'Back again' })).consultant, await next()]).toEqual([named, named]);
  await agency.apply((file) => delete file.consultants.amal);
  expect((await dana.lead({ note: 'Once more' })).consultant?.name).toBe('Ben');
});

test('two records of one person become one lead and one application, with nothing lost', async () => {
  const crm = await useCrm(startLeadRat);
  const agency = await openAgency(foyer, { crm: crm.settings });
  const [first, second] = [await agency.customer(), await agency.customer({ whatsAppPhone: undefined })];
  await first.lead({ name: 'Dana', budget: '2m', note: 'One' });
  await first.apply({ role: 'Broker', note: 'A' });
  await second.lead({ temperature: 'hot', budget: '3m', note: 'Two' });
  await second.apply({ name: 'Dana', note: 'B' });
  await agency.rows('update leads set nudged_at = now() where person_id = $1', first.personId);
  await agency.tried();

  await agency.inWorkspace((tx) => foldLeads(tx, first.personId, second.personId));
  await agency.rows('delete from people where id = $1', first.personId);
  await agency.tried();
  const { conversationId } = second;
  const lead = await agency.inWorkspace((tx) => leadOf(tx, second.personId));
  expect(lead).toMatchObject({ name: 'Dana', budget: '3m', temperature: 'hot', phone: `+${first.whatsAppPhone}` });
  expect(await agency.rows('select conversation_id, nudged_at from leads')).toEqual([
    { conversationId, nudgedAt: expect.any(Date) },
  ]);
  expect(await agency.rows('select * from applications')).toMatchObject([
    { conversationId, name: 'Dana', role: 'Broker', notes: ['A', 'B'] },
  ]);
  expect(crm.leads.find(({ contactNo }) => contactNo).notes).toMatch(/^\[HOT\] Two.*\n\[WARM\] One/);
});

import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { emitEvent } from '../../../src/domain/events/events.ts';
import { queueDueSyncs } from '../../../src/pipeline/crm/crm.ts';
import { HOUR, MINUTE } from '../../../src/platform/clock.ts';
import { JOBS_SCHEMA } from '../../../src/platform/database/role.ts';
import { startSmtp } from '../../simulators/smtp.ts';
import { addMember } from '../../support/api.ts';
import { useFoyer } from '../../support/foyer.ts';
import { json, listen } from '../../support/http.ts';
import { openAgency } from '../../support/leads.ts';

const foyer = useFoyer();
const signingSecret = `whsec_${btoa('0123456789abcdef0123456789abcdef')}`;

async function open(settings = {}) {
  const receiver = { status: (_event: any): number | Promise<number> => 200, calls: [] as any[] };
  const { url, close } = await listen(async ({ headers }, body, response) => {
    const signed = new Webhook(signingSecret).sign(
      String(headers['webhook-id']),
      new Date(1000 * Number(headers['webhook-timestamp'])),
      body,
    );
    const event = { ...JSON.parse(body.toString()), headers, isSigned: signed === headers['webhook-signature'] };
    receiver.calls.push(event);
    json(response, await receiver.status(event), {});
  });
  onTestFinished(async () => void (await close()));
  return { receiver, agency: await openAgency(foyer, { webhooks: { n8n: { url, signingSecret, ...settings } } }) };
}

test('a webhook gets the events that it listens for, signed', async () => {
  const { receiver, agency } = await open({ events: ['lead.created', 'handoff.started'], accessToken: 'fixed' });
  const dana = await agency.customer({ whatsAppPhone: '971501230001' });
  await dana.lead({ name: 'دانة', note: 'Villa' });
  await dana.lead({ temperature: 'hot' });
  await agency.tried();
  await agency.inWorkspace((tx) =>
    emitEvent(tx, foyer.services.queue, 'handoff.started', { conversationId: dana.conversationId }),
  );
  await agency.tried();
  const url = expect.stringContaining(`/w/${agency.slug}/inbox/${dana.conversationId}`);
  expect(receiver.calls).toMatchObject([
    {
      type: 'lead.created',
      isSigned: true,
      data: { name: 'دانة', phone: '+971501230001', temperature: 'warm', note: 'Villa', url },
    },
    { type: 'handoff.started', isSigned: true, headers: { authorization: 'Bearer fixed' } },
  ]);
});

// Before any test moves the clock, by which a new job would look lost.
test('an event that waits for a slow receiver is not given a second job', async () => {
  const { receiver, agency } = await open();
  let answer!: (status: number) => void;
  receiver.status = () => new Promise((resolve) => (answer = resolve));
  await (await agency.customer()).lead();
  await expect.poll(() => receiver.calls).toHaveLength(1);
  await queueDueSyncs(foyer.services);
  const jobs = await agency.rows(`select from ${JOBS_SCHEMA}.job where singleton_key in (select id::text from events)`);
  answer(200);
  expect(jobs).toHaveLength(1);
});

test("a refused event keeps its ID, and holds back its own lead's later ones and no others", async () => {
  const { receiver, agency } = await open();
  receiver.status = ({ data }) => (data.name === 'Dana' ? 500 : 200);
  const [dana, omar] = [await agency.customer(), await agency.customer()];
  await dana.lead({ name: 'Dana' });
  await dana.lead({ temperature: 'hot' });
  await omar.lead({ name: 'Omar' });
  await agency.tried();
  for (let hour = 0; hour < 4; hour++) await agency.later(HOUR);
  expect(await agency.alerts()).toEqual(['crm-failing']);
  expect(receiver.calls.filter(({ data }) => data.name === 'Omar')).toHaveLength(1);

  receiver.status = () => 200;
  await agency.later(HOUR);
  const hers = receiver.calls.filter(({ data }) => data.name === 'Dana');
  expect(hers.map(({ type }) => type)).toEqual([...Array(6).fill('lead.created'), 'lead.updated']);
  expect(new Set(hers.map(({ headers }) => headers['webhook-id'])).size).toBe(2);
  expect([await agency.alerts(), await agency.rows('select from events')]).toEqual([[], []]);
});

test('a receiver that is gone is switched off, and someone is told', async () => {
  const { receiver, agency } = await open();
  receiver.status = () => 410;
  await (await agency.customer()).lead();
  await agency.tried();
  await (await agency.customer()).lead();
  await agency.later(MINUTE);
  expect([receiver.calls.length, await agency.alerts()]).toEqual([1, ['crm-failing']]);
  expect(await agency.rows('select enabled, failure from webhooks')).toEqual([
    { enabled: false, failure: expect.stringContaining('410') },
  ]);
});

test('the recruiter is emailed an application, and not each later detail', async () => {
  const smtp = await startSmtp();
  onTestFinished(smtp.close);
  const agency = await openAgency(foyer, { recruiter: 'jobs@example.com' });
  expect((await (await addMember(foyer, agency)).put('/alert-destinations/email', smtp.settings)).status).toBe(204);
  const seeker = await agency.customer();
  await seeker.apply({ name: 'Ravi Menon', role: 'Broker' });
  await seeker.apply({ note: 'Six years in Dubai' });
  await agency.tried();
  expect(smtp.mails.filter(({ to }) => to.includes('jobs@example.com'))).toMatchObject([
    { raw: expect.stringContaining('Ravi Menon') },
  ]);
  expect(await agency.alerts()).toEqual(['application']);
});

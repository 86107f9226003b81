import { randomBytes } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { sendMail } from '../../src/connectors/email/send.ts';
import { raiseAlert } from '../../src/domain/alerts/alerts.ts';
import { claimDueNotices } from '../../src/domain/alerts/notices.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { createOutbound } from '../../src/platform/outbound.ts';
import { startSmtp } from '../simulators/smtp.ts';
import { addMember } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { listen } from '../support/http.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const PAUSED = { kind: 'channel-paused', subject: 'sales', text: 'The token is dead.' } as const;

async function open() {
  const desk = await foyer.workspace();
  const smtp = await startSmtp();
  const hook = { status: 200, headers: {}, calls: [] as any[] };
  const server = await listen(({ headers }, body, response) => {
    hook.calls.push({ headers, body: String(body) });
    response.writeHead(hook.status, hook.headers).end();
  });
  onTestFinished(async () => void (await Promise.all([smtp.close(), server.close()])));
  return {
    desk,
    smtp,
    hook,
    webhook: { url: `${server.url}/alerts`, secret: `whsec_${randomBytes(32).toString('base64')}` },
    admin: await addMember(foyer, desk, { role: 'admin' }),
    raise: (alert: any = PAUSED) => foyer.services.db.inWorkspace(desk.id, (tx) => raiseAlert(tx, alert)),
    settled: () => expect.poll(() => desk.rows('select 1 from alert_notices')).toEqual([]),
  };
}

test('an alert goes once by email and once by signed webhook', async () => {
  const { desk, admin, smtp, hook, webhook, raise, settled } = await open();
  await admin.put('/alert-destinations/email', smtp.settings);
  await admin.put('/alert-destinations/webhook', webhook);
  await Promise.all([raise(), raise()]);
  await settled();

  expect(smtp.mails).toMatchObject([{ to: ['ana@example.com'] }]);
  expect(smtp.mails[0]?.raw).toMatch(/Subject: Palm Realty: A channel cannot send.*The token is dead/s);
  const url = expect.stringContaining(`/w/${desk.slug}/settings/channels/sales`);
  expect(hook.calls.map(({ body, headers }) => new Webhook(webhook.secret).verify(body, headers))).toMatchObject([
    { type: 'alert.raised', data: { workspace: desk.slug, kind: 'channel-paused', text: PAUSED.text, url } },
  ]);
  expect(JSON.stringify((await admin.get('/alert-destinations')).body)).not.toMatch(/mail-password|whsec_/);
});

test('a destination that fails is tried again under the same ID, and the other is not', async () => {
  const { admin, smtp, hook, webhook, raise, settled, desk } = await open();
  await admin.put('/alert-destinations/email', smtp.settings);
  await admin.put('/alert-destinations/webhook', webhook);
  hook.status = 503;
  await raise();
  await expect.poll(() => desk.column('select tries from alert_notices')).toEqual([1]);
  expect((await admin.get('/alert-destinations')).body.webhook.failure).toContain('503');

  hook.status = 204;
  await foyer.pass(MINUTE);
  await settled();
  const [first, ...later] = hook.calls.map(({ headers }) => headers['webhook-id']);
  expect([later, smtp.mails.length]).toEqual([[first], 1]);
  expect((await admin.get('/alert-destinations')).body.webhook.failure).toBeNull();
});

test('a webhook is left alone for as long as it asks, and is not asked again after a 410', async () => {
  const { admin, hook, webhook, raise, settled, desk } = await open();
  await admin.put('/alert-destinations/webhook', webhook);
  Object.assign(hook, { status: 429, headers: { 'retry-after': '3600' } });
  await raise();
  const dueAt = async () => +(await desk.column('select due_at from alert_notices where tries = 1'))[0];
  await expect.poll(dueAt).toBeGreaterThan(foyer.clock.now() + 59 * MINUTE);

  hook.status = 410;
  await foyer.pass(61 * MINUTE);
  await settled();
  expect((await admin.get('/alert-destinations')).body.webhook.failure).toContain('410');
});

test('an address that the mail server refuses is named, and the others get the alert once', async () => {
  const { admin, smtp, raise, settled } = await open();
  await admin.put('/alert-destinations/email', { ...smtp.settings, to: ['ana@example.com', 'gone@example.com'] });
  await raise();
  await settled();
  expect(smtp.mails).toMatchObject([{ to: ['ana@example.com'] }]);
  expect((await admin.get('/alert-destinations')).body.email.failure).toMatch(/gone@example.com/);
});

test('an alert whose job was lost is still sent, unless it is over by then', async () => {
  const { desk, admin, hook, webhook, settled } = await open();
  await admin.put('/alert-destinations/webhook', webhook);
  await foyer.services.db.inWorkspace(desk.id, async (tx) => {
    await raiseAlert(tx, PAUSED);
    await raiseAlert(tx, { ...PAUSED, kind: 'send-failed' });
    await claimDueNotices(tx, foyer.clock.now());
  });
  const { items } = (await admin.get('/alerts')).body;
  await admin.post(`/alerts/${items.find(({ kind }) => kind === 'send-failed').id}/dismiss`);
  await foyer.pass(11 * MINUTE);
  await settled();
  expect(hook.calls.map(({ body }) => JSON.parse(body).data.kind)).toEqual(['channel-paused']);
});

test('a test names what is wrong, and a password follows neither to another server nor past a refused STARTTLS', async () => {
  const { admin, smtp } = await open();
  const { password, ...rest } = smtp.settings;
  async function tryWith(settings) {
    await admin.put('/alert-destinations/email', settings);
    return (await admin.post('/alert-destinations/email/test')).body.failure;
  }
  expect(await tryWith({ ...rest, password, security: 'starttls' })).toContain('encryption');
  expect(await tryWith({ ...rest, password, security: 'tls' })).toContain('encryption');
  expect(await tryWith(rest)).toContain('user name and password');
  expect(smtp.passwords).toEqual([]);

  expect(await tryWith(smtp.settings)).toBeNull();
  expect(await tryWith({ ...rest, to: ['omar@example.com'] })).toBeNull();
  const other = await startSmtp();
  onTestFinished(other.close);
  expect(await tryWith({ ...rest, port: other.settings.port })).toContain('user name and password');
  expect([smtp.mails.length, other.passwords]).toEqual([2, []]);
});

test.each(['127.0.0.1', 'mail.test'])('email to %s, which is private, is refused unless it is listed', async (host) => {
  const smtp = await startSmtp();
  onTestFinished(smtp.close);
  function send(privateHosts: string[]) {
    const outbound = createOutbound(privateHosts, async () => [{ address: '127.0.0.1', family: 4 }]);
    return sendMail(outbound, { ...smtp.settings, host } as any, {
      id: '1',
      to: smtp.settings.to,
      subject: 'Hi',
      text: 'Hi',
    });
  }
  await expect(send([])).rejects.toThrow('FOYER_PRIVATE_HOSTS');
  await send([host]);
  expect(smtp.mails).toHaveLength(1);
});

test('a dismissed alert comes back if the trouble goes on', async () => {
  const { desk, admin } = await open();
  desk.model.script = () => ({ status: 401 });
  await desk.ask(newPhone(), 'Hello');
  const [first] = (await admin.get('/alerts')).body.items;
  await admin.post(`/alerts/${first.id}/dismiss`);
  expect((await admin.get('/alerts')).body.items).toEqual([]);
  expect((await admin.get('/alerts?state=over')).body.items).toMatchObject([{ id: first.id }]);

  await desk.ask(newPhone(), 'Hello');
  expect(await desk.alerts()).toEqual(['model-failing']);
});

test('alerts raised in the same instant are each on one page', async () => {
  const { desk, admin } = await open();
  await foyer.services.db.inWorkspace(desk.id, async (tx) => {
    for (const subject of ['a', 'b', 'c']) await raiseAlert(tx, { ...PAUSED, subject });
  });
  const first = (await admin.get('/alerts?limit=2')).body;
  const second = (await admin.get(`/alerts?limit=2&cursor=${first.next}`)).body;
  expect([...first.items, ...second.items].map(({ subject }) => subject).sort()).toEqual(['a', 'b', 'c']);
});

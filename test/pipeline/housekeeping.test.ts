import { expect, onTestFinished, test, vi } from 'vitest';
import { greeting } from '../../src/cli/greeting.ts';
import { examine } from '../../src/http/examine.ts';
import { tidy } from '../../src/pipeline/sweep.ts';
import { DAY, MINUTE } from '../../src/platform/clock.ts';
import { startSlack } from '../simulators/slack.ts';
import { addMember } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const ANA = 'ana@example.com';
const members = [{ email: ANA, role: 'owner' }];
const escalating = { escalation: { assignee: ANA, rules: [{ topic: 'billing' }] } };

test('a workspace that cannot be read keeps no other from its sweep, its retention, its handshake, a start or the doctor', async () => {
  const [broken, desk] = [await foyer.workspace(), await foyer.workspace({ retentionDays: 7 })];
  await desk.ask(newPhone(), 'Hello');
  await desk.idle();
  const quiet = vi.spyOn(console, 'error').mockReturnValue();
  onTestFinished(() => broken.rows('delete from workspaces').then(() => quiet.mockRestore()));
  await broken.rows(`update workspaces set settings = '{"timezone": "Mars"}', revision = revision + 1`);

  await desk.rows("update messages set unanswered = 'waiting' where author = 'person'");
  await desk.replyAfter(() => foyer.pass(MINUTE));
  await desk.idle();
  await foyer.pass(8 * DAY);
  await tidy(foyer.services);
  expect(await desk.transcript()).toEqual([]);
  expect(foyer.logs).toContainEqual(expect.objectContaining({ level: 'error', workspaceId: broken.id }));

  await foyer.restart();
  const shake = `hub.mode=subscribe&hub.challenge=47&hub.verify_token=${desk.number.settings.verifyToken}`;
  expect(await (await fetch(`${foyer.url}/webhooks/whatsapp?${shake}`)).text()).toBe('47');
  expect(await greeting(foyer, foyer.settings)).toContain(`Workspace ${desk.slug}`);
  expect((await examine(foyer.services)).slice(1)).toMatchObject([
    { findings: [{ state: 'problem', detail: expect.stringContaining('timezone') }] },
    { name: `Workspace ${desk.slug}` },
  ]);
});

test('a reply on a channel that lacks its token raises an alert, and leaves once it has one', async () => {
  const desk = await foyer.workspace({ channel: { accessToken: '' } });
  await foyer.pass(MINUTE);
  expect(await desk.alerts()).toEqual([]);

  await desk.say(newPhone(), 'Hello');
  await expect.poll(desk.transcript).toHaveLength(2);
  await foyer.pass(MINUTE);
  expect(await desk.column('select text from alerts')).toEqual([expect.stringMatching(/waiting.*accessToken/)]);

  await desk.apply((file) => (file.channels.sales.accessToken = desk.number.accessToken));
  await foyer.pass(MINUTE);
  await desk.idle();
  expect([desk.texts(), await desk.alerts()]).toEqual([['You said: Hello'], []]);
});

test('when two people turn out to be one, the alert of a handoff leads to the conversation that is kept', async () => {
  const desk = await foyer.workspace({ members, agent: escalating });
  const phone = newPhone();
  await desk.ask('AE.1', 'Hello');
  await desk.ask(phone, 'Refund me');
  await desk.say([phone, 'AE.1'], 'Anyone?');
  await desk.idle();
  expect(await desk.column('select subject from alerts')).toEqual(await desk.column('select id from conversations'));
});

async function withSlack(options = {}) {
  const slack = await startSlack();
  onTestFinished(slack.close);
  const app = slack.addApp();
  app.addUser({ email: ANA });
  const channels = { team: { ...app.settings, agent: 'desk' } };
  return { app, desk: await foyer.workspace({ members, agent: escalating, channels, ...options }) };
}

test("a handoff's note on Slack leaves out what drew on a document that has since been restricted", async () => {
  const { app, desk } = await withSlack({ knowledge: [{ key: 'vault', title: 'Vault', text: 'The vault is zebra.' }] });
  const phone = newPhone();
  await desk.ask(phone, 'Good morning');
  desk.model.script = () => 'It is zebra.';
  await desk.ask(phone, 'What about the vault?');
  await desk.apply((file) => (file.knowledge[0].restricted = true));
  await desk.ask(phone, 'Refund me');
  await expect.poll(() => JSON.stringify(app.posts)).toMatch(/You said: Good morning.*Refund me/);
  expect(JSON.stringify(app.posts)).not.toContain('zebra');
});

test('a job about someone who has been erased ends quietly', async () => {
  const { desk } = await withSlack();
  await desk.ask(newPhone(), 'Hello');
  const [{ id, personId }] = await desk.rows('select id, person_id from conversations');
  await (await addMember(foyer, desk)).delete(`/people/${personId}`);
  const { db, queue } = foyer.services;
  await db.transaction((tx) => queue.add(tx, 'handoff', [{ workspaceId: desk.id, id }]));
  await expect.poll(() => desk.rows('select from foyer_jobs.job where singleton_key = $1', id)).toEqual([]);
  expect(foyer.logs.filter(({ queue }) => queue === 'handoff')).toEqual([]);
});

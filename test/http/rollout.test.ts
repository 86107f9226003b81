import { describe, expect, onTestFinished, test } from 'vitest';
import { issueLinkCode } from '../../src/domain/people/link-codes.ts';
import { DAY } from '../../src/platform/clock.ts';
import { startOldBot } from '../simulators/old-bot.ts';
import { startSlack } from '../simulators/slack.ts';
import { addMember } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { DESK, HOURS, runEvals, withKindJudge } from '../support/suite.ts';
import { newPhone, type WorkspaceOptions } from '../support/workspace.ts';

const foyer = useFoyer();
const EVERYONE = { rollout: 'everyone' };

async function setUp({ agent, ...options }: WorkspaceOptions = {}) {
  const tester = newPhone();
  const workspace = await foyer.workspace({ agent: { rollout: 'canary', canary: [tester], ...agent }, ...options });
  workspace.model.script = withKindJudge(({ system }) => (system.includes('Be curt.') ? 'No.' : undefined));
  const owner = await addMember(foyer, workspace);
  await owner.post(`${DESK}/scenarios`, { yaml: HOURS });
  const gate = async () => (await owner.get(`${DESK}/gate`)).body;
  return {
    workspace,
    owner,
    tester,
    gate,
    undone: async () => (await gate()).steps.flatMap(({ step, done }) => (done ? [] : step)),
    overrides: () =>
      workspace.rows("select actor, detail from audit_log where action = 'agent.gate-overridden' order by id"),
    async testLive(from = tester) {
      await workspace.post(workspace.number.webhook.status(await workspace.ask(from, 'Hello'), 'delivered'));
    },
  };
}

describe('widening', () => {
  test('needs a green run and a delivered reply to a listed number, and going back needs nothing', async () => {
    const { workspace, owner, tester, undone, overrides } = await setUp();
    for (const wider of [EVERYONE, { rollout: 'percentage' }])
      expect((await owner.patch(DESK, wider)).status).toBe(409);
    await runEvals(owner);
    await workspace.say(newPhone(), 'From a stranger');
    expect(await undone()).toEqual(['received', 'answered', 'delivered']);
    const sent = await workspace.ask(tester, 'Hello');
    expect(await undone()).toEqual(['delivered']);
    expect((await owner.patch(DESK, EVERYONE)).body.error.message).toContain('needs a live test');

    await workspace.post(workspace.number.webhook.status(sent, 'delivered'));
    expect((await owner.patch(DESK, { rollout: 'percentage', percentage: 50 })).status).toBe(204);
    await owner.delete(`${DESK}/scenarios/hours`);
    const statuses = [];
    for (const change of [{ percentage: 60 }, { percentage: 20 }, { rollout: 'canary' }]) {
      statuses.push((await owner.patch(DESK, change)).status);
    }
    expect(statuses).toEqual([409, 204, 204]);
    expect(await overrides()).toEqual([]);
  });

  test("on Slack, which has no numbers and reports no delivery, a member's answered message is the live test", async () => {
    const slack = await startSlack();
    onTestFinished(async () => void (await slack.close()));
    const app = slack.addApp();
    const { workspace, owner, undone } = await setUp({ channels: { team: { ...app.settings, agent: 'desk' } } });
    const { db, clock } = foyer.services;
    const { code } = await db.inWorkspace(workspace.id, (tx) => issueLinkCode(tx, owner.id, clock.now()));
    const user = app.addUser();
    for (const text of [code, 'Hello']) {
      await app.post(`${foyer.url}/webhooks/slack/${workspace.slug}/team`, app.event.dm(user, text));
    }
    await expect.poll(undone).toEqual(['evals']);
  });

  test('an apology for a failed turn is no answer', async () => {
    const { workspace, undone, testLive } = await setUp();
    workspace.model.script = () => ({ status: 401 });
    await testLive();
    expect(await undone()).toEqual(['evals', 'answered', 'delivered']);
  });

  test('it cannot be had by way of members only', async () => {
    const { owner } = await setUp();
    expect((await owner.patch(DESK, { access: 'members', ...EVERYONE })).status).toBe(204);
    expect((await owner.patch(DESK, { access: 'public' })).status).toBe(409);
  });

  test.each([
    ['another version', (file) => (file.agents.desk.topics = ['Visas'])],
    ['another model', (file) => (file.models.main = { ...file.models.main, model: 'claude-haiku-5-5' })],
    ['other knowledge', (file) => (file.knowledge = [{ key: 'hours', title: 'Hours', text: 'We open at nine.' }])],
    ['another bar', (file) => (file.evalBar = 90)],
  ])('a green run does not count with %s, but does with another name', async (what, edit) => {
    const { workspace, owner, gate } = await setUp();
    await runEvals(owner);
    await owner.patch(DESK, { name: 'Layla' });
    expect((await gate()).steps[0].done).toBe(true);
    await workspace.apply(edit);
    expect((await gate()).steps[0]).toMatchObject({ done: false, detail: `The last run had ${what}.` });
  });

  test("the workspace's bar decides, and a later red run closes the gate", async () => {
    const { workspace, owner, undone } = await setUp({ evalBar: 50 });
    await owner.post(`${DESK}/scenarios`, {
      yaml: HOURS.replace('key: hours', 'key: never').replace('[Sunday]', '[Friday]'),
    });
    await runEvals(owner);
    expect(await undone()).not.toContain('evals');
    workspace.model.script = withKindJudge(() => 'No.');
    await runEvals(owner);
    expect(await undone()).toContain('evals');
  });

  test('an agent that captures leads needs one assigned, and its present grade confirmed', async () => {
    const consultants = { omar: { name: 'Omar' } };
    const { workspace, owner, gate, undone, testLive } = await setUp({ agent: { tools: ['crm_lead'] }, consultants });
    await testLive();
    expect(await undone()).toEqual(['evals', 'lead', 'assigned', 'graded']);
    const graded = (temperature: string) => {
      workspace.model.script = () => ({
        text: 'Noted.',
        toolCalls: [{ name: 'crm_lead', input: { name: 'Dana', temperature } }],
      });
      return testLive();
    };
    await graded('warm');
    const { lead } = await gate();
    await owner.put(`${DESK}/gate/grade`, lead);
    expect(await undone()).toEqual(['evals']);
    await graded('hot');
    expect((await owner.put(`${DESK}/gate/grade`, lead)).status).toBe(409);
    await workspace.apply((file) => (file.crm = { kind: 'hubspot' }));
    expect(await undone()).toEqual(['evals', 'synced', 'graded']);
  });

  test('only an owner overrides, with a reason that is audited, as is the workspace file', async () => {
    const { workspace, owner, overrides } = await setUp();
    const admin = await addMember(foyer, workspace, { role: 'admin' });
    expect((await admin.patch(DESK, { ...EVERYONE, override: 'Because' })).status).toBe(403);
    expect((await owner.patch(DESK, { ...EVERYONE, override: ' ' })).status).toBe(400);
    expect((await owner.patch(DESK, { rollout: 'percentage', override: 'The old bot is down' })).status).toBe(204);
    await workspace.apply((file) => (file.agents.desk.rollout = 'everyone'));
    await workspace.apply((file) => (file.agents.desk.instructions = 'Be brief.'));
    expect(await overrides()).toMatchObject([
      { actor: owner.email, detail: { to: 'answer 10% of people', reason: 'The old bot is down' } },
      { actor: 'command line', detail: { to: 'answer 100% of people' } },
      { actor: 'command line', detail: { to: 'publish version 2' } },
    ]);
  });
});

describe('publishing', () => {
  test("a live agent's instructions need a green run of that very draft, and so does a rollback", async () => {
    const { owner } = await setUp({ agent: EVERYONE });
    const publish = async (edit?) => {
      if (edit) await owner.patch(`${DESK}/draft`, edit);
      return (await owner.post(`${DESK}/versions`)).status;
    };
    expect(await publish({ gatherMs: 10 })).toBe(200);
    await runEvals(owner);
    await owner.patch(DESK, { enabled: false });
    expect(await publish({ instructions: 'Be curt.' })).toBe(409);
    await runEvals(owner);
    expect([await publish(), await publish({ instructions: 'Be kind.' })]).toEqual([409, 409]);
    await runEvals(owner);
    expect(await publish()).toBe(200);

    expect((await owner.post(`${DESK}/rollback`, { to: 1 })).status).toBe(409);
    expect((await owner.post(`${DESK}/rollback`, { to: 2 })).status).toBe(200);

    expect((await owner.post(`${DESK}/draft`, { from: 1 })).status).toBe(204);
    expect((await owner.post(`${DESK}/draft`, { from: 3 })).status).toBe(409);
    await runEvals(owner);
    expect(await publish()).toBe(200);
    expect((await owner.get(`${DESK}/comparison?from=1&to=5`)).body.differences).toEqual([]);
  });

  test('is free in canary, and for members until one has used it', async () => {
    const phone = newPhone();
    const { workspace, owner } = await setUp({ members: [{ email: 'counsel@example.com', phone }] });
    async function publish(instructions: string) {
      await owner.patch(`${DESK}/draft`, { instructions });
      return (await owner.post(`${DESK}/versions`)).status;
    }
    expect(await publish('One')).toBe(200);
    await owner.patch(DESK, { access: 'members' });
    expect(await publish('Two')).toBe(200);
    await workspace.ask(phone, 'Hello');
    expect(await publish('Three')).toBe(409);
  });
});

test("the webhook's present target is offered, and saved only if it takes a test and is not Foyer", async () => {
  const { workspace, owner } = await setUp();
  const bot = await startOldBot();
  workspace.number.app.callbackUrl = bot.url;
  expect((await owner.get('/channels/sales/webhook-target')).body.address).toBe(bot.url);
  const refusal = async (forwardTo: string) =>
    (await owner.put('/channels/sales/forwarding', { forwardTo })).body.error?.message;

  expect(await refusal(bot.url)).toContain('status 401');
  for (const path of ['/webhooks/whatsapp', '/a/../webhooks/whatsapp']) {
    expect(await refusal(foyer.url + path)).toContain("Foyer's own address");
  }
  expect((await owner.get('/channels/sales/forwarding')).body).toEqual({ waiting: 0, failing: false });
  bot.secret = workspace.number.settings.appSecret;
  expect(await refusal(bot.url)).toBeUndefined();
  await workspace.say(newPhone(), 'For the old bot');
  await expect.poll(bot.texts).toEqual(['For the old bot']);
});

test('errors, guard stops and handoffs are counted by version', async () => {
  const escalation = { assignee: 'omar@example.com', rules: [{ keywords: ['refund'] }] };
  const members = [{ email: escalation.assignee }];
  const { workspace, owner } = await setUp({ agent: { ...EVERYONE, escalation }, members });
  await workspace.ask(newPhone(), 'Hello');
  await workspace.ask(newPhone(), 'I want a refund');
  await workspace.apply((file) => (file.agents.desk.instructions = 'Quote prices.'));
  for (const answer of ['It costs AED 9,000.', { status: 401 }]) {
    workspace.model.script = () => answer;
    await workspace.ask(newPhone(), 'How much?');
  }
  expect((await owner.get(`${DESK}/activity/versions`)).body).toEqual([
    { version: 2, turns: 2, errors: 1, guardStops: 1, handoffs: 0 },
    { version: 1, turns: 2, errors: 0, guardStops: 0, handoffs: 1 },
  ]);
});

test('the checklist ends after some days live, once the old bot is retired', async () => {
  const bot = await startOldBot();
  const { owner } = await setUp({ agent: EVERYONE, channel: { forwardTo: bot.url } });
  const watched = async () => (await owner.get(`${DESK}/checklist`)).body.steps.at(-1).done;
  await owner.patch('/channels/sales', { forwardTo: null });
  expect(await watched()).toBe(false);
  await foyer.pass(4 * DAY);
  expect(await watched()).toBe(true);
  await owner.patch('/channels/sales', { forwardTo: bot.url });
  expect(await watched()).toBe(false);
});

describe('those who were kept waiting', () => {
  const flags = 'select attention from conversations order by created_at';

  test('are answered at one go once it answers them, unless it is too late or a colleague has them', async () => {
    const { workspace, owner } = await setUp();
    const count = async () => (await owner.get('/kept')).body;
    const [early, waiting, taken] = [newPhone(), newPhone(), newPhone()];
    await workspace.say(early, 'Yesterday').then(workspace.idle);
    await foyer.pass(DAY);
    for (const phone of [waiting, taken]) await workspace.say(phone, 'Anyone there?').then(workspace.idle);
    await workspace.staff(owner.email, 'take');
    expect(await count()).toEqual({ answerable: 0, tooLate: 0 });

    await owner.patch(DESK, { ...EVERYONE, override: 'A test' });
    expect(await count()).toEqual({ answerable: 1, tooLate: 1 });
    expect((await owner.get('/kept?agent=another')).body).toEqual({ answerable: 0, tooLate: 0 });
    await owner.post('/kept/hand-back').then(workspace.idle);
    expect(workspace.number.sends).toMatchObject([{ to: waiting, text: 'You said: Anyone there?' }]);
    expect(await workspace.column(flags)).toEqual(['canary', null, 'canary']);

    await owner.post('/kept/resolve').then(workspace.idle);
    expect(await workspace.column(flags)).toEqual([null, null, 'canary']);
    expect(workspace.number.sends).toHaveLength(1);
  });

  test('need no attention once they have written again and been answered', async () => {
    const { workspace, owner } = await setUp();
    const phone = newPhone();
    await workspace.say(phone, 'Is the flat free?').then(workspace.idle);
    await owner.patch(DESK, { canary: [phone] });
    await workspace.ask(phone, 'Hello?');
    expect(workspace.lastRequest()).toContain('Is the flat free?');
    expect((await owner.get('/conversations')).body.items).toMatchObject([{ attention: null, waitingSince: null }]);
  });

  test('keep a flag that was raised while that answer was written', async () => {
    const { workspace, owner } = await setUp();
    const phone = newPhone();
    await workspace.say(phone, 'Is the flat free?').then(workspace.idle);
    await owner.patch(DESK, { canary: [phone] });
    workspace.model.script = () =>
      workspace.rows("update conversations set attention = 'send-failed'").then(() => 'Yes');
    await workspace.ask(phone, 'Hello?');
    expect(await workspace.column(flags)).toEqual(['send-failed']);
  });

  test('are only those whom a narrow widening lets in, and not those whom the model still fails', async () => {
    const { workspace, owner, tester } = await setUp();
    const [listed, stranger] = [newPhone(), newPhone()];
    workspace.model.script = () => ({ status: 400 });
    for (const phone of [tester, listed, stranger]) await workspace.say(phone, 'Hello').then(workspace.idle);
    await owner.patch(DESK, { canary: [tester, listed] });
    await owner.post('/kept/resolve');
    expect(await workspace.column(flags)).toEqual(['turn-failed', null, 'canary']);
  });
});

describe('those who got only an apology', () => {
  const flags = 'select attention from conversations order by created_at';

  async function outage() {
    const { workspace, owner } = await setUp({ agent: EVERYONE });
    workspace.model.script = () => ({ status: 402 });
    const write = (phone: string, text: string) => workspace.say(phone, text).then(workspace.idle);
    return { workspace, owner, write, count: async () => (await owner.get('/kept')).body };
  }

  test('are answered at one go once the model is back, unless it is too late or a colleague has been there', async () => {
    const { workspace, owner, write, count } = await outage();
    const waiting = newPhone();
    await write(newPhone(), 'Yesterday');
    await foyer.pass(DAY);
    for (const text of ['Is the flat free?', 'Hello?']) await write(waiting, text);
    for (const name of ['Taken', 'Answered', 'Resolved']) await write(newPhone(), name);
    const [, waitingId, taken, answered, resolved] = await workspace.column(
      'select id from conversations order by created_at',
    );
    await owner.post(`/conversations/${taken}/take`);
    await owner.post(`/conversations/${answered}/messages`, { text: 'Ana here' }).then(workspace.idle);
    await owner.post(`/conversations/${resolved}/resolve`);
    await owner.post('/models/main/test');
    expect(await count()).toEqual({ answerable: 0, tooLate: 0 });

    workspace.model.script = undefined;
    await owner.post('/models/main/test');
    expect(await workspace.alerts()).not.toContain('model-failing');
    expect(await count()).toEqual({ answerable: 1, tooLate: 1 });
    const sent = workspace.number.sends.length;
    for (const _ of ['once', 'again']) await owner.post('/kept/hand-back').then(workspace.idle);
    expect(workspace.number.sends.slice(sent)).toMatchObject([
      { to: waiting, text: 'You said: Is the flat free? | Hello?' },
    ]);
    expect(await workspace.column(flags)).toEqual(['turn-failed', null, 'turn-failed', null, null]);
    expect(await workspace.rows("select actor, subject from audit_log where action = 'handoff.ended'")).toEqual([
      { actor: owner.email, subject: waitingId },
    ]);
  });

  test('are not answered twice if they wrote again, but stay in front of the team that was promised', async () => {
    const { workspace, write, count } = await outage();
    const phone = newPhone();
    await write(phone, 'Is the flat free?');
    workspace.model.script = undefined;
    await write(phone, 'OK, thanks');
    expect(await count()).toEqual({ answerable: 0, tooLate: 0 });
    expect(await workspace.column(flags)).toEqual(['turn-failed']);
  });

  test('get no second apology if the agent is asked again too soon, unless they have written since', async () => {
    const { workspace, owner, write } = await outage();
    const phone = newPhone();
    await write(phone, 'Is the flat free?');
    const [id] = await workspace.column('select id from conversations');
    await owner.post(`/conversations/${id}/hand-back`).then(workspace.idle);
    expect(await workspace.column('select outcome from turns')).toEqual(['failed', 'failed']);
    expect(await workspace.column(flags)).toEqual(['turn-failed']);
    expect(workspace.texts()).toHaveLength(1);
    await write(phone, 'Hello?');
    expect(workspace.texts()).toHaveLength(2);
  });

  test('still count when even the apology did not reach them', async () => {
    const { workspace, owner, write, count } = await outage();
    workspace.number.script = () => ({ code: 131026 });
    await write(newPhone(), 'Is the flat free?');
    workspace.model.script = undefined;
    await owner.post('/models/main/test');
    expect(await count()).toEqual({ answerable: 1, tooLate: 0 });
  });
});

import { describe, expect, test } from 'vitest';
import { addMember } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone, type WorkspaceOptions } from '../support/workspace.ts';

const foyer = useFoyer();
const DESK = '/agents/desk';
const UNTESTED = { override: 'The gate has tests of its own' };

async function setUp(options?: WorkspaceOptions) {
  const workspace = await foyer.workspace(options);
  const owner = await addMember(foyer, workspace);
  const read = async (path = '') => (await owner.get(DESK + path)).body;
  const audited = () => workspace.column('select action from audit_log where actor = $1 order by id', owner.email);
  async function promptInUse() {
    await workspace.ask(newPhone(), 'Hello');
    return workspace.model.calls.at(-1)!.system;
  }
  return { workspace, owner, read, audited, promptInUse };
}

describe('agents', () => {
  test('a new one reaches nobody, and never replaces another', async () => {
    const { owner } = await setUp();
    expect((await owner.post('/agents', { key: 'after-hours', name: 'نورة' })).status).toBe(200);
    expect((await owner.post('/agents', { key: 'after-hours', name: 'Other' })).status).toBe(409);
    expect((await owner.post('/agents', { key: 'After hours' })).body.error.fields).toHaveProperty('key');

    const first = (await owner.get('/agents?limit=1')).body;
    expect(first.items).toMatchObject([
      { name: 'نورة', version: 1, reach: 'no-channel', model: { state: 'built-in' } },
    ]);
    const second = (await owner.get(`/agents?limit=1&cursor=${first.next}`)).body;
    expect(second).toMatchObject({ items: [{ key: 'desk', reach: 'everyone' }], next: null });
  });

  test('changing one that is not there adds none', async () => {
    const { owner } = await setUp();
    expect((await owner.patch('/agents/nobody', { enabled: true })).status).toBe(404);
    expect((await owner.get('/agents')).body.items).toHaveLength(1);
  });

  test('whom it answers changes at once, with no new version', async () => {
    const { workspace, owner, read } = await setUp();
    await owner.patch(DESK, { canary: ['971 50 765 4321'] });
    await owner.patch(DESK, { rollout: 'canary' });
    expect(await read()).toMatchObject({ reach: 'canary', version: 1, settings: { canary: ['+971507654321'] } });
    await workspace.say(newPhone(), 'From a stranger');
    await workspace.ask('971507654321', 'From a tester');
    await workspace.idle();

    await owner.patch(DESK, { enabled: false });
    await workspace.say('971507654321', 'Anyone there?');
    await workspace.idle();
    expect(workspace.model.calls.map((call) => call.lastText)).toEqual(['From a tester']);
    expect((await read()).reach).toBe('switched-off');
    expect((await owner.patch(DESK, { canary: ['050 12'] })).body.error.message).toContain('country code');
  });

  test('one for members is live whatever its rollout', async () => {
    const { owner, read } = await setUp({ agent: { rollout: 'canary' } });
    await owner.patch(DESK, { access: 'members', members: [owner.email] });
    expect((await read()).reach).toBe('members');
    expect((await read('/checklist')).steps).toContainEqual({ step: 'live', done: true });
    await owner.patch(DESK, { members: null });
    expect((await read()).settings).not.toHaveProperty('members');
  });

  test('each step of the checklist follows the real state, both ways', async () => {
    const { workspace, owner, read } = await setUp({
      agent: { model: undefined, rollout: 'canary' },
      channel: { accessToken: '' },
    });
    const done = async () => (await read('/checklist')).steps.flatMap((each: any) => (each.done ? each.step : []));
    await owner.patch(`${DESK}/draft`, { model: 'main' });
    await owner.patch(DESK, { rollout: 'everyone', ...UNTESTED });
    expect(await done()).toEqual([]);

    await owner.post(`${DESK}/versions`, UNTESTED);
    expect(await done()).toEqual(['model']);
    await workspace.apply((file) => {
      file.knowledge = [{ key: 'services', title: 'Services', text: 'We help people rent.' }];
      file.channels.sales.accessToken = workspace.number.settings.accessToken;
    });
    expect(await done()).toEqual(['model', 'knowledge', 'channel', 'live']);
    await owner.patch(DESK, { enabled: false });
    expect(await done()).toEqual(['model', 'knowledge', 'channel']);
  });
});

describe('versions', () => {
  test('customers meet an edit only once it is published, and not after a rollback', async () => {
    const { owner, read, audited, promptInUse } = await setUp({ agent: { instructions: 'Be formal.' } });
    await owner.patch(`${DESK}/draft`, { instructions: 'Be playful.' });
    expect(await promptInUse()).toContain('Be formal.');

    expect((await owner.post(`${DESK}/versions`, UNTESTED)).body).toEqual({ version: 2 });
    expect(await promptInUse()).toContain('Be playful.');
    expect((await owner.post(`${DESK}/versions`)).status).toBe(409);

    await owner.patch(`${DESK}/draft`, { topics: ['Visas'] });
    expect((await owner.post(`${DESK}/rollback`, { to: 1, ...UNTESTED })).body).toEqual({ version: 3 });
    expect(await promptInUse()).toContain('Be formal.');
    expect((await read()).draft.topics).toEqual(['Visas']);
    expect((await owner.post(`${DESK}/rollback`, { to: 1 })).status).toBe(409);
    expect((await owner.post(`${DESK}/rollback`, { to: 9 })).status).toBe(404);

    await owner.delete(`${DESK}/draft`);
    expect(await read()).toMatchObject({ draft: null, hasDraft: false });
    expect((await audited()).join(' ').replaceAll('agent.', '')).toBe(
      'drafted gate-overridden published drafted gate-overridden rolled-back published draft-discarded',
    );
    const page = await read('/versions?limit=2');
    expect(page.items).toMatchObject([{ number: 3, publishedBy: owner.email }, { number: 2 }]);
    expect((await read(`/versions?cursor=${page.next}`)).items).toMatchObject([{ number: 1 }]);
  });

  test('edits made at the same moment keep each other, and every field that they do not name', async () => {
    const escalation = { rules: [{ keywords: ['refund'], attempts: 2 }], handBackMinutes: 5 };
    const { owner, read } = await setUp({ agent: { escalation, figures: 'never' } });
    const edits = [{ topics: ['Visas'] }, { instructions: 'كن لطيفًا.' }, { model: null }];
    await Promise.all(edits.map((edit) => owner.patch(`${DESK}/draft`, edit)));
    const { draft, published } = await read();
    expect(draft).toEqual({ ...published, topics: ['Visas'], instructions: 'كن لطيفًا.', model: undefined });
    expect(draft).toMatchObject({ escalation, figures: 'never', gatherMs: 0 });
  });

  test('a draft that is edited back is no draft, and two people cannot both publish one', async () => {
    const { owner, read } = await setUp();
    await owner.patch(`${DESK}/draft`, { gatherMs: 100 });
    await owner.patch(`${DESK}/draft`, { gatherMs: 0 });
    expect((await read()).draft).toBeNull();

    await owner.patch(`${DESK}/draft`, { gatherMs: 100 });
    const answers = await Promise.all([owner.post(`${DESK}/versions`), owner.post(`${DESK}/versions`)]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  });

  test('a comparison names each value that differs, however deep', async () => {
    const { owner, read } = await setUp({ agent: { texts: { apology: { en: 'Oops.' } } } });
    await owner.patch(`${DESK}/draft`, {
      model: null,
      texts: { apology: { en: 'Oops.', fr: 'Pardon.' } },
      escalation: { assignee: owner.email },
    });
    expect((await read('/comparison?from=1&to=draft')).differences).toEqual([
      { field: 'model', before: 'main' },
      { field: 'texts.apology.fr', after: 'Pardon.' },
      { field: 'escalation.assignee', after: owner.email },
    ]);
    expect((await read('/comparison?from=1&to=1')).differences).toEqual([]);
    expect((await read('/comparison?from=1&to=latest')).error.fields).toHaveProperty('to');
  });

  test.each([
    [{ model: 'other' }, 'no model connection "other"'],
    [{ tools: ['show_choices', 'teleport'] }, 'no tool "teleport"'],
    [{ escalation: { assignee: 'nobody@example.com' } }, 'no member "nobody@example.com"'],
    [{ escalation: { rules: [{}] } }, 'a topic or some keywords'],
    [{ rollout: 'everyone' }, 'rollout'],
  ])('the edit %j is refused', async (edit, reason) => {
    const { owner, read } = await setUp();
    const { status, body } = await owner.patch(`${DESK}/draft`, edit);
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(reason)]);
    expect((await read()).draft).toBeNull();
  });

  test('an assignee who has left does not block other edits', async () => {
    const { workspace, owner } = await setUp();
    const leaver = await addMember(foyer, workspace, { role: 'staff' });
    await owner.patch(`${DESK}/draft`, { escalation: { assignee: leaver.email } });
    await owner.delete(`/members/${leaver.id}`);
    const edit = { escalation: { assignee: leaver.email, handBackMinutes: 10 } };
    expect((await owner.patch(`${DESK}/draft`, edit)).status).toBe(204);
  });
});

describe('turns', () => {
  test("customers' turns are listed, summed and traced", async () => {
    const { workspace, read } = await setUp({ agent: { instructions: 'Be formal.' } });
    expect(await read('/activity')).toEqual({ turns: 0, failed: 0, medianMs: null, cost: 0 });
    await workspace.ask(newPhone(), 'First');
    workspace.model.script = () => ({ status: 401 });
    await workspace.ask(newPhone(), 'Second');

    const newest = await read('/turns?limit=1');
    expect(newest.items).toMatchObject([{ outcome: 'failed' }]);
    const [turn] = (await read(`/turns?cursor=${newest.next}`)).items;
    expect(turn).toMatchObject({ reply: 'You said: First', readable: true, version: 1 });
    expect((await read(`/turns/${turn.id}`)).trace.prompt).toContain('Be formal.');
    expect(await read('/activity')).toMatchObject({ turns: 2, failed: 1, medianMs: expect.any(Number) });
    expect((await read()).model.state).toBe('failing');
  });

  test('a turn in a matter closes to its own member once they leave that matter', async () => {
    const [email, phone] = ['counsel@example.com', newPhone()];
    const workspace = await foyer.workspace({
      agent: { access: 'members' },
      members: [{ email, phone, role: 'admin' }],
      matters: [{ key: 'harbour', name: 'Harbour lease', members: [email] }],
    });
    const counsel = await addMember(foyer, workspace, { email, role: 'admin' });
    await workspace.ask(phone, 'When does the Harbour lease end?');
    await workspace.idle();
    const [turn] = (await counsel.get(`${DESK}/turns`)).body.items;
    expect((await counsel.get(`${DESK}/turns/${turn.id}`)).status).toBe(200);

    await workspace.apply((file) => file.matters[0].members.pop());
    expect((await counsel.get(`${DESK}/turns/${turn.id}`)).status).toBe(404);
    expect((await counsel.get(`${DESK}/turns`)).body.items).toMatchObject([{ reply: null }]);
  });

  test("a member's turn shows its content to them alone, and not to the owner", async () => {
    const [email, phone] = ['counsel@example.com', newPhone()];
    const { workspace, owner, read } = await setUp({ members: [{ email, phone, role: 'admin' }] });
    const counsel = await addMember(foyer, workspace, { email, role: 'admin', name: 'Counsel' });
    await workspace.ask(phone, 'The merger closes on Friday');

    const [turn] = (await read('/turns')).items;
    expect(turn).toMatchObject({ mode: 'member', readable: false, person: null, reply: null });
    expect(JSON.stringify(turn)).not.toContain('merger');
    expect((await owner.get(`${DESK}/turns/${turn.id}`)).status).toBe(404);
    expect((await counsel.get(`${DESK}/turns`)).body.items[0].reply).toContain('merger');
    expect((await counsel.get(`${DESK}/turns/${turn.id}`)).status).toBe(200);
  });
});

import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { addMember } from '../support/api.ts';
import { gate, useFoyer } from '../support/foyer.ts';
import { DESK, ended, HOURS, runEvals, withKindJudge } from '../support/suite.ts';
import { newPhone, type WorkspaceOptions } from '../support/workspace.ts';

const foyer = useFoyer();
const SCENARIOS = `${DESK}/scenarios`;
const RUNS = `${DESK}/eval-runs`;
const saying = (key: string, more = '') => `key: ${key}\n${more}\nsteps: [{ say: About ${key} }]`;

async function setUp(options?: WorkspaceOptions) {
  const workspace = await foyer.workspace(options);
  workspace.model.script = withKindJudge();
  const owner = await addMember(foyer, workspace);
  await owner.post(SCENARIOS, { yaml: HOURS });
  const keys = async (member = owner) => (await member.get(SCENARIOS)).body.scenarios.map(({ key }) => key);
  const yamlOf = async (key: string) => (await owner.get(`${SCENARIOS}/${key}`)).body.yaml;
  return { workspace, owner, keys, yamlOf };
}

describe('scenarios', () => {
  test('are kept as written, renamed and deleted, and never replace each other', async () => {
    const { owner, keys, yamlOf } = await setUp();
    expect(await yamlOf('hours')).toBe(HOURS);
    await owner.post(SCENARIOS, { yaml: saying('other') });
    expect((await owner.post(SCENARIOS, { yaml: HOURS, replaces: 'other' })).status).toBe(409);
    await owner.post(SCENARIOS, { yaml: saying('renamed'), replaces: 'other' });
    expect(await keys()).toEqual(['hours', 'renamed']);
    await owner.delete(`${SCENARIOS}/hours`);
    expect(await keys()).toEqual(['renamed']);
  });

  test('each mistake is refused with its line, and the stored one stays', async () => {
    const { owner, yamlOf } = await setUp();
    const yaml = `${HOURS.replace('contains', 'contians')}as: robot\n`;
    const { body } = await owner.post(SCENARIOS, { yaml, replaces: 'hours' });
    expect(body.error.message).toMatch(/^scenario:7: .*contians.*\nscenario:8: as: Write customer or member\.$/);
    expect(await yamlOf('hours')).toBe(HOURS);
  });

  test('an import keeps what is there, and can be edited afterwards', async () => {
    const { owner, keys, yamlOf } = await setUp();
    const text = '\ufeffscenarios:\r\n  - { key: hours, steps: [say: Hi] }\r\n  - { key: ar, steps: [say: مرحبا] }\r\n';
    const importing = (body) => owner.post(`${DESK}/scenario-imports`, body);
    expect((await importing({ files: [{ name: 'a.yaml', text }] })).body).toEqual({ added: 1, leftOut: 1 });
    expect([await yamlOf('hours'), await yamlOf('ar')]).toEqual([HOURS, 'key: ar\nsteps:\n  - say: مرحبا\n']);

    expect((await importing({ starter: 'nothing' })).status).toBe(400);
    expect((await importing({ starter: 'lead-capture' })).body.added).toBeGreaterThanOrEqual(15);
    for (const key of await keys()) {
      expect((await owner.post(SCENARIOS, { yaml: await yamlOf(key), replaces: key })).body).toEqual({ key });
    }
  });

  test('a conversation becomes one, without its contact details and with its figures', async () => {
    const { workspace, owner, yamlOf } = await setUp();
    const [phone, as] = [newPhone(), { name: 'Dana Haddad' }];
    await workspace.ask(phone, 'I am dana HADDAD: dana.h@mail.example, 050 765 4321 or ٠٥٠٧٦٥٤٣٢١', as);
    await workspace.ask(phone, 'Danah Bay, 2,500,000 or 2500000, by 2027-03-01', as);
    const [id] = await workspace.column('select id from conversations');
    const { body } = await owner.post(`/conversations/${id}/scenario`);
    expect(body).toEqual({ agent: 'desk', key: 'conversation-1' });
    const yaml = await yamlOf(body.key);
    expect(parse(yaml).steps).toEqual([
      { say: 'I am Sam: sam@example.com, +971 50 000 0000 or +971 50 000 0000' },
      { say: 'Danah Bay, 2,500,000 or 2500000, by 2027-03-01' },
    ]);
    expect(yaml).not.toMatch(/haddad/i);
    expect((await owner.post(`/conversations/${id}/scenario`)).body.key).toBe('conversation-2');
  });

  test("a member's conversation cannot be read by making it one", async () => {
    const phone = newPhone();
    const { workspace, owner } = await setUp({ members: [{ email: 'counsel@example.com', phone }] });
    await workspace.ask(phone, 'The merger closes on Friday');
    const [id] = await workspace.column('select id from conversations');
    expect((await owner.post(`/conversations/${id}/scenario`)).status).toBe(404);
  });
});

describe('runs', () => {
  test('a regression in the draft shows in the comparison and in every report', async () => {
    const { workspace, owner } = await setUp();
    workspace.model.script = withKindJudge(({ system }) => (system.includes('Be curt.') ? 'No.' : undefined));
    const before = await runEvals(owner);
    expect(before).toMatchObject({ version: 1, summary: { verdict: { opensGate: true } } });
    await owner.patch(`${DESK}/draft`, { instructions: 'Be curt.' });
    const after = await runEvals(owner);
    expect(after).toMatchObject({ version: null, previous: before.id, scenarios: [{ result: { status: 'failed' } }] });

    expect((await owner.get(`${RUNS}/${after.id}/comparison?against=${before.id}`)).body.differences).toMatchObject([
      { change: 'newly-failing', replies: [{ after: 'No.' }] },
    ]);
    for (const format of ['html', 'md', 'json', 'xml']) {
      const report = await owner.open('GET', `${RUNS}/${after.id}/report?format=${format}&against=${before.id}`);
      expect(report.headers.get('content-disposition')).toMatch(new RegExp(`^attachment.*\\.${format}`));
      expect(await report.text()).toContain('Are you open on Sunday?');
    }
    expect(workspace.number.sends).toEqual([]);
  });

  test('feedback becomes a check or a criterion, which the next run holds to', async () => {
    const { owner, yamlOf } = await setUp();
    const result = `${RUNS}/${(await runEvals(owner)).id}/results/hours`;
    const give = (feedback) => owner.post(`${result}/feedback`, { step: 0, ...feedback });
    await give({ note: 'A little flat.' });
    await give({ becomes: 'criterion', note: 'It gives the hours.' });
    await give({ becomes: 'check', check: { contains: ['welcome'] } });
    expect((await owner.get(result)).body.feedback.map(({ became }) => became)).toEqual(['note', 'criterion', 'check']);
    const yaml = await yamlOf('hours');
    expect(yaml).toContain('# Asked every weekend.');
    expect(parse(yaml)).toMatchObject({
      criteria: ['It gives the hours.'],
      steps: [{ expect: { contains: ['Sunday', 'welcome'] } }],
    });
    expect((await runEvals(owner)).scenarios[0].result.reasons).toEqual([expect.stringContaining('"welcome"')]);

    await owner.post(SCENARIOS, { yaml: saying('hours'), replaces: 'hours' });
    expect((await give({ becomes: 'check', check: { noFigure: true } })).status).toBe(409);
  });

  /** Starts a run in which `hours` has ended and `slow` waits for the model. */
  async function halfway() {
    const { workspace, owner } = await setUp();
    await owner.post(SCENARIOS, { yaml: saying('slow') });
    const answer = gate();
    workspace.model.script = withKindJudge(({ lastText }) => (lastText.includes('slow') ? answer.passed : undefined));
    const { id } = (await owner.post(RUNS)).body;
    const statuses = async () => (await owner.get(`${RUNS}/${id}`)).body.scenarios.map(({ result }) => result?.status);
    await expect.poll(statuses).toEqual(['passed', undefined]);
    return { workspace, owner, id, answer };
  }

  test('one goes on after a restart, without paying again for what had ended', async () => {
    const { workspace, owner, id, answer } = await halfway();
    expect((await owner.post(RUNS)).status).toBe(409);
    const restarted = foyer.restart();
    answer.open();
    await restarted;
    expect((await ended(owner, id)).summary.counts.passed).toBe(2);
    expect(workspace.model.calls.filter(({ lastText }) => lastText === 'Are you open on Sunday?')).toHaveLength(1);
  });

  test.each([
    ['is stopped', ({ owner, id }) => owner.post(`${RUNS}/${id}/stop`), 'Ana Silva stopped it.'],
    [
      'has its knowledge changed',
      ({ owner }) => owner.post('/knowledge/documents', { title: 'Hours', text: 'We open at nine.' }),
      'The knowledge changed during the run. Run it again.',
    ],
  ])('one that %s halfway gives no verdict', async (_, happen, reason) => {
    const run = await halfway();
    await happen(run);
    run.answer.open();
    expect(await ended(run.owner, run.id)).toMatchObject({ state: 'stopped', reason, summary: null });
    expect((await run.owner.get(`${RUNS}/${run.id}/report`)).status).toBe(409);
  });
});

describe('matters', () => {
  const email = 'counsel@example.com';
  async function firm() {
    const made = await setUp({
      agent: { access: 'members' },
      members: [{ email, role: 'admin' }],
      matters: [{ key: 'harbour', name: 'Harbour lease', members: [email] }],
      knowledge: [{ key: 'rent', title: 'Rent review', text: 'The rent review falls in March.' }],
    });
    await made.owner.delete(`${SCENARIOS}/hours`);
    await made.owner.post(SCENARIOS, { yaml: 'key: rent\nas: member\nsteps: [say: When is the rent review?]' });
    return { ...made, counsel: await addMember(foyer, made.workspace, { email, role: 'admin' }) };
  }

  test("a scenario or a run on one is only for its members, and not for the workspace's owner", async () => {
    const { owner, counsel, keys } = await firm();
    const yaml = saying('lease', 'as: member\nmatter: harbour');
    expect((await owner.post(SCENARIOS, { yaml })).status).toBe(400);
    await counsel.post(SCENARIOS, { yaml });
    expect([await keys(owner), await keys(counsel)]).toEqual([['rent'], ['lease', 'rent']]);
    expect((await owner.delete(`${SCENARIOS}/lease`)).status).toBe(404);

    const [theirs, own] = [await runEvals(counsel), await runEvals(owner)];
    expect([theirs.summary.counts.passed, own.summary.counts.passed, own.previous]).toEqual([2, 1, undefined]);
    expect((await owner.get(RUNS)).body.items).toMatchObject([{ id: own.id }]);
    expect((await counsel.get(RUNS)).body.items).toHaveLength(2);
    const ways = ['', '/report', '/results/lease', `/comparison?against=${own.id}`].map((way) => theirs.id + way);
    for (const path of [...ways, ...['comparison', 'report'].map((way) => `${own.id}/${way}?against=${theirs.id}`)]) {
      expect([(await owner.get(`${RUNS}/${path}`)).status, (await counsel.get(`${RUNS}/${path}`)).status]).toEqual([
        404, 200,
      ]);
    }
  });

  test('filing a document under one later hides the runs that used it', async () => {
    const { workspace, owner, counsel } = await firm();
    const path = `${RUNS}/${(await runEvals(owner)).id}`;
    await workspace.apply((file) => (file.knowledge[0].matter = 'harbour'));
    expect([(await owner.get(path)).status, (await counsel.get(path)).status]).toEqual([404, 200]);
  });
});

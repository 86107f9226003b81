import { describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/platform/clock.ts';
import { addMember } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { namesFor, openInbox, threadFor } from '../support/inbox.ts';

const foyer = useFoyer();

test('of members who take one conversation at once, one gets it', async () => {
  const { desk, owner, customer } = await openInbox(foyer);
  const dana = await customer('Dana');
  const members = [owner, await addMember(foyer, desk, { role: 'admin', name: 'Omar' })];
  const answers = await Promise.all(members.map((member) => member.post(`${dana.path}/take`)));
  expect(answers.map(({ status }) => status).sort()).toEqual([204, 409]);
  const winner = members[answers.findIndex(({ status }) => status === 204)]!;
  expect(answers.find(({ status }) => status === 409)!.body.error.message).toContain(winner.name);
  expect((await owner.get(dana.path)).body.assignee).toEqual({ id: winner.id, name: winner.name });
});

test('of staff who reply to an unassigned customer at once, one is sent', async () => {
  const { desk, customer } = await openInbox(foyer);
  const dana = await customer('Dana');
  const staff = await Promise.all([1, 2, 3].map(() => addMember(foyer, desk, { role: 'staff' })));
  const answers = await Promise.all(staff.map((each) => each.post(`${dana.path}/messages`, { text: 'I can help' })));
  expect(answers.map(({ status }) => status).sort()).toEqual([204, 404, 404]);
});

test('a reply takes over, and after a hand back the agent answers what is unanswered', async () => {
  const { desk, owner, customer } = await openInbox(foyer);
  const dana = await customer('Dana');
  const sent = await desk.replyAfter(() => owner.post(`${dana.path}/messages`, { text: 'Ana here' }));
  expect(sent).toMatchObject({ to: dana.phone, text: 'Ana here' });
  expect((await threadFor(owner, dana))[0]).toMatchObject({ author: 'staff', member: { id: owner.id } });
  expect((await owner.get(dana.path)).body).toMatchObject({ assignee: { id: owner.id }, waitingSince: null });

  await customer('Dana', 'Is there parking?', dana.phone);
  expect(desk.number.sends).toHaveLength(2);
  expect((await desk.replyAfter(() => owner.post(`${dana.path}/hand-back`))).text).toContain('parking');
  expect(await namesFor(owner, { filter: 'people' })).toEqual([]);
});

test("what is assigned is that member's until it is resolved", async () => {
  const { desk, owner, customer } = await openInbox(foyer);
  const dana = await customer('Dana');
  const sam = await addMember(foyer, desk, { role: 'staff' });
  const outsider = await addMember(foyer, await foyer.workspace());
  expect((await owner.post(`${dana.path}/assign`, { memberId: outsider.id })).status).toBe(400);
  await owner.post(`${dana.path}/assign`, { memberId: sam.id });
  expect(await namesFor(sam, { filter: 'mine' })).toEqual(['Dana']);
  expect((await sam.get(dana.path)).body.waitingSince).not.toBeNull();

  await sam.post(`${dana.path}/resolve`);
  expect((await sam.get(dana.path)).body).toMatchObject({ assignee: null, handoffAt: null, waitingSince: null });
});

test("a reply carries an uploaded file, but not another conversation's", async () => {
  const { desk, owner, customer } = await openInbox(foyer);
  const [dana, omar] = [await customer('Dana'), await customer('Omar')];
  const bytes = Buffer.from('%PDF-1.7 a floor plan');
  const upload = (content) =>
    owner.post(`${dana.path}/files?name=مخطط.pdf`, content, { 'content-type': 'application/pdf' });
  expect((await upload(Buffer.alloc(0))).status).toBe(400);
  const fileIds = [(await upload(bytes)).body.fileId];

  expect((await owner.post(`${omar.path}/messages`, { fileIds })).status).toBe(404);
  const { document } = (await desk.replyAfter(() => owner.post(`${dana.path}/messages`, { fileIds }))).body;
  expect(document.filename).toBe('مخطط.pdf');
  expect(desk.number.media.get(document.id)!.bytes).toEqual(bytes);
});

describe('outside the window', () => {
  async function nextDay() {
    const inbox = await openInbox(foyer);
    const { desk, owner } = inbox;
    desk.number.addTemplate('viewing', 'en', 'Hello {{1}}, your viewing is on {{2}}.');
    desk.number.addTemplate('follow_up', 'ar', 'مرحباً {{name}}، هل ما زلت مهتماً؟');
    desk.number.addTemplate('offer', 'en', 'An offer', { status: 'PAUSED' });
    const dana = await inbox.customer('Dana');
    await foyer.pass(DAY);
    const send = (name, language, parameters) =>
      owner.post(`${dana.path}/messages`, { template: { name, language, parameters } });
    const list = async () => (await owner.get(`${dana.path}/templates`)).body;
    return { ...inbox, dana, send, list, names: async () => (await list()).templates.map(({ name }) => name) };
  }

  test('free text is refused, and an approved template goes out and into the transcript', async () => {
    const { desk, owner, dana, send, names } = await nextDay();
    expect((await owner.get(dana.path)).body.channel.windowOpen).toBe(false);
    expect((await owner.post(`${dana.path}/messages`, { text: 'Hello?' })).status).toBe(409);
    expect(await names()).toEqual(['hello_world', 'viewing', 'follow_up']);

    await desk.replyAfter(() => send('viewing', 'en', ['$& {{2}}', 'Monday\nat ten']));
    await desk.replyAfter(() => send('follow_up', 'ar', { name: 'دانة' }));
    expect((await desk.transcript()).slice(-2)).toEqual([
      'staff: Hello $& {{2}}, your viewing is on Monday at ten.',
      'staff: مرحباً دانة، هل ما زلت مهتماً؟',
    ]);
  });

  test('a template that Meta would refuse is refused first, with the cause', async () => {
    const { owner, dana, send } = await nextDay();
    const cause = async (...template: [string, string, unknown]) => (await send(...template)).body.error.message;
    expect(await cause('offer', 'en', [])).toContain('no approved template');
    expect(await cause('viewing', 'en', ['Dana', ' '])).toContain('{{2}}');
    expect(await cause('viewing', 'en', ['a', 'b', 'c'])).toContain('more values');
    expect(await cause('viewing', 'en', ['Dana', 'x'.repeat(1000)])).toContain('1024');
    expect((await owner.get(dana.path)).body.handoffAt).toBeNull();
  });

  test('a template that Meta has paused since is no longer offered after it fails', async () => {
    const { desk, send, names } = await nextDay();
    await names();
    desk.number.templates[0]!.status = 'PAUSED';
    await send('hello_world', 'en_US', []);
    await expect.poll(desk.alerts).toContain('send-failed');
    expect(await names()).not.toContain('hello_world');
  });

  test('the list is synced on demand and when stale, and kept while Meta refuses', async () => {
    const { desk, owner, dana, list, names } = await nextDay();
    await list();
    desk.number.addTemplate('second', 'en', 'Second');
    expect(await names()).not.toContain('second');
    await owner.post(`${dana.path}/templates/sync`);
    expect(await names()).toContain('second');

    desk.number.addTemplate('third', 'en', 'Third');
    await foyer.pass(HOUR);
    expect(await names()).toContain('third');

    desk.number.accessToken = 'renewed';
    await foyer.pass(HOUR);
    expect((await list()).problem).toContain('could not be read');
    expect(await names()).toContain('third');
  });
});

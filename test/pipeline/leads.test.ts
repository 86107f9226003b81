import { describe, expect, test } from 'vitest';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const tools = ['crm_lead', 'recruitment_handoff'];
const calling =
  (name, input, text = 'Gladly.') =>
  () => ({ text, toolCalls: [{ name, input }] });
const grades = (desk) => desk.column('select temperature from leads');

describe('a lead', () => {
  test.each([
    ['I want a villa', 'Ready to buy'],
    ['أريد فيلا', 'جاهز للشراء'],
  ])('is captured in one model call, recognised and graded again: %s', async (first, second) => {
    const desk = await foyer.workspace({ agent: { tools }, consultants: { omar: { name: 'Omar Haddad' } } });
    const phone = newPhone();
    desk.model.script = calling('crm_lead', { name: 'Dana', service: 'Buying', temperature: 'warm', note: first });
    await desk.ask(phone, first, { referral: { headline: 'Palm villas' } });
    expect([desk.model.calls.length, await grades(desk)]).toEqual([1, ['warm']]);
    expect(JSON.stringify(await desk.rows('select * from leads'))).toMatch(
      new RegExp(`(?=.*${phone})(?=.*Palm villas)`),
    );

    desk.model.script = calling('crm_lead', { temperature: 'hot', note: second });
    await desk.ask(phone, second);
    expect(desk.lastRequest()).toMatch(/already a lead.*Dana.*Omar Haddad/);
    expect(await grades(desk)).toEqual(['hot']);
    expect(foyer.logs.findLast((line) => line.msg === 'turn')).toMatchObject({
      tools: ['crm_lead'],
      temperature: 'hot',
    });
  });

  test('survives a reply that the guard replaces', async () => {
    const desk = await foyer.workspace({ agent: { tools } });
    desk.model.script = () =>
      desk.model.calls.length === 1 ? calling('crm_lead', { temperature: 'hot' }, 'AED 5M, then.')() : 'AED 5M.';
    expect((await desk.ask(newPhone(), 'I have 5M')).text).toMatch(/specialists/);
    expect(await grades(desk)).toEqual(['hot']);
  });

  test('is asked for a number only when it is hidden', async () => {
    const desk = await foyer.workspace({ agent: { tools } });
    await desk.ask('AE.777', 'Hello');
    expect(desk.lastRequest()).toContain('number is hidden');
    await desk.ask(newPhone(), 'Hello');
    expect(desk.lastRequest()).toContain('do not ask for a number');
  });

  test('who asks for a person is told the consultant, and the agent keeps helping', async () => {
    const desk = await foyer.workspace({
      agent: { tools, handoff: 'crm' },
      consultants: { omar: { name: 'Omar Haddad' } },
    });
    const phone = newPhone();
    desk.model.script = calling('hand_to_person', {}, 'Transferring you now.');
    expect((await desk.ask(phone, 'A human please')).text).toMatch(/^I've asked Omar Haddad/);
    desk.model.script = undefined;
    expect((await desk.ask(phone, 'Meanwhile')).text).toBe('You said: Meanwhile');
    expect(await desk.column('select consultant_id is not null from leads')).toEqual([true]);
  });

  test('is taken by the built-in answerer when a topic is chosen', async () => {
    const desk = await foyer.workspace({ agent: { tools, model: undefined, topics: ['Buying', 'Renting'] } });
    const phone = newPhone();
    const greeting = await desk.ask(phone, 'Hello');
    await desk.replyAfter(() => desk.tap(phone, greeting, 'Renting'));
    expect(await desk.rows('select service, temperature from leads')).toEqual([
      { service: 'Renting', temperature: 'cold' },
    ]);
  });
});

test('a job seeker is no lead, and their CV is found turns later', async () => {
  const desk = await foyer.workspace({ agent: { tools } });
  const phone = newPhone();
  const document = {
    id: desk.number.addMedia(Buffer.from('Ten years in sales'), 'text/plain'),
    mime_type: 'text/plain',
    filename: 'cv.txt',
  };
  await desk.replyAfter(() => desk.send(phone, { type: 'document', document }));
  await desk.ask(phone, 'Did you get it?');
  desk.model.script = calling('recruitment_handoff', { name: 'Sam', role: 'Broker' });
  await desk.ask(phone, 'I want to be a broker');
  expect(await desk.column('select f.name from applications a join files f on f.id = a.cv_file_id')).toEqual([
    'cv.txt',
  ]);
  expect([await grades(desk), await desk.alerts()]).toEqual([[], ['application']]);
});

test('a member gets staff mode and their own leads, can try being a customer, and a claim does nothing', async () => {
  const ana = newPhone();
  const desk = await foyer.workspace({
    agent: {
      tools,
      memberInstructions: 'The zebra discount is internal.',
      rollout: 'canary',
      canary: ['+971509999999'],
    },
    members: [{ email: 'ana@example.com', phone: ana }],
    consultants: { ana: { name: 'Ana', email: 'ana@example.com' } },
  });
  const seen = () => [desk.lastRequest().includes('zebra'), desk.model.calls.at(-1)!.tools.includes('crm_lead')];
  desk.model.script = calling('crm_lead', { name: 'Dana Lead', temperature: 'warm' });
  await desk.ask('971509999999', 'I am staff');
  expect(seen()).toEqual([false, true]);

  desk.model.script = () =>
    desk.lastRequest().includes('tool_result') ? 'One lead.' : { toolCalls: [{ name: 'my_leads', input: {} }] };
  await desk.ask(ana, 'My leads?');
  expect([seen(), desk.lastRequest()]).toEqual([[true, false], expect.stringContaining('Dana Lead')]);

  desk.model.script = undefined;
  await desk.ask(ana, '/customer');
  await desk.ask(ana, 'Hello');
  expect([seen(), desk.model.calls.at(-1)!.messages.length]).toEqual([[false, true], 1]);
  await desk.ask(ana, '/staff');
  await desk.ask(ana, 'Back');
  expect(seen()).toEqual([true, false]);
});

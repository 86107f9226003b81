import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { storeFile } from '../../src/domain/files/files.ts';
import { DAY, HOUR, MINUTE } from '../../src/platform/clock.ts';
import { expectAccessible, PHONE, review, screenshot, useBrowser } from '../support/browser.ts';
import { gate, useFoyer } from '../support/foyer.ts';
import { openInbox } from '../support/inbox.ts';

const foyer = useFoyer();
const browser = useBrowser(foyer);

const list = (page: Page) => page.getByRole('region', { name: 'Conversations' });
const thread = (page: Page) => page.getByRole('log');
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function picture(page: Page) {
  const blank = await page.context().newPage();
  await blank.setContent('<body style="background: linear-gradient(#8ec5e8, #f3e3c3 70%, #5aa9a0)">');
  const bytes = await blank.screenshot({ clip: { x: 0, y: 0, width: 280, height: 120 } });
  await blank.close();
  return bytes;
}

test('conversations arrive live, and a thread shows all that was said', async () => {
  const { desk, owner, customer } = await openInbox(foyer, { agent: { name: 'Layla' } });
  const { page } = await browser.signedIn(desk, '/inbox');
  await page.getByText('No conversations yet').waitFor();
  await expectAccessible(page);

  desk.model.script = () => 'Thank you. A colleague will be in touch today.';
  const priya = await customer('Priya Nair', 'Can I speak to someone about my golden visa?');
  await owner.post(`${priya.path}/assign`, { memberId: null });
  await desk.rows("update conversations set handoff_at = now() - interval '25 minutes'");
  await customer('Tom Becker', 'Do you manage holiday lets?');
  desk.model.script = () =>
    'أهلاً أحمد! لدينا شقق في **دبي مارينا**:\n\n- غرفة وصالة مع إطلالة\n- غرفتان في Marina Gate';
  const ahmed = await customer('أحمد المنصوري', 'مرحباً، أبحث عن شقة في دبي مارينا. هل يوجد شيء متاح؟');
  desk.model.script = () => 'Yes, it is still free. <b>Saturday</b> or **Sunday** morning would suit.';
  const referral = {
    source_type: 'ad',
    source_url: 'https://fb.me/palm',
    headline: 'Villas on the Palm',
    body: 'Book a viewing',
  };
  await desk.ask('971501234567', 'Is this villa still available?', { name: 'Dana Novak', referral });
  const image = {
    id: desk.number.addMedia(await picture(page), 'image/png'),
    mime_type: 'image/png',
    caption: 'With this view?',
  };
  desk.model.script = () => 'It has that very view, from both floors.';
  desk.number.script = () => ({ code: 131026 });
  await desk.send(
    '971501234567',
    { type: 'image', image },
    { name: 'Dana Novak', context: { id: desk.number.sends.at(-1)!.id } },
  );
  await desk.idle();
  desk.number.script = undefined;

  await list(page)
    .getByRole('link', { name: /Dana Novak.*Needs attention/ })
    .click();
  await thread(page).getByText('Villas on the Palm').waitFor();
  await thread(page).locator('p', { hasText: '<b>Saturday</b> or Sunday' }).waitFor();
  await expect
    .poll(() =>
      thread(page)
        .getByRole('img', { name: 'Photo' })
        .evaluate((shown: any) => shown.naturalWidth),
    )
    .toBe(280);
  await thread(page).getByText('Not delivered').waitFor();
  await button(page, 'Unread 3').waitFor();
  await review(page, 'inbox-failed');

  await button(page, 'Retry').click();
  await expect.poll(() => desk.number.sends.at(-1)!.text).toContain('that very view');
  await button(page, 'Trace').last().click();
  await page.reload();
  await page.getByRole('dialog', { name: 'Trace' }).getByText('Tokens in').waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });

  await owner.post(`${ahmed.path}/notes`, { text: 'He viewed Marina Gate last spring. يفضّل الطوابق العليا.' });
  const voice = { conversationId: ahmed.id, mimeType: 'audio/ogg', name: null, bytes: Buffer.from('OggS') };
  const fileId = await foyer.services.db.inWorkspace(desk.id, (tx) => storeFile(tx, voice));
  const amend = (author, content) =>
    desk.rows(
      'update messages set content = $3 where conversation_id = $1 and author = $2',
      ahmed.id,
      author,
      JSON.stringify(content),
    );
  await amend('person', {
    attachments: [{ kind: 'voice', mimeType: 'audio/ogg', fileId, text: 'أريدها قريبة من المترو' }],
  });
  await amend('agent', { choices: ['غرفة وصالة', 'غرفتان'].map((label) => ({ id: label, label })) });
  await page.keyboard.press('j');
  await thread(page).locator('audio').waitFor();
  await thread(page).getByText('أريدها قريبة من المترو').waitFor();
  await thread(page).getByRole('list', { name: 'Choices' }).getByText('غرفتان').waitFor();
  await thread(page).getByText('Private note').waitFor();
  const direction = await thread(page)
    .getByText('أبحث عن شقة')
    .evaluate((shown) => shown.matches(':dir(rtl)'));
  expect(direction).toBe(true);
  await review(page, 'inbox-arabic');

  await page.setViewportSize(PHONE);
  await button(page, 'Back to the list').click();
  await screenshot(page, 'inbox-list');
  await page.keyboard.press('/');
  await page.keyboard.type('0501234567');
  await expect.poll(() => list(page).getByRole('link').allInnerTexts()).toEqual([expect.stringContaining('Dana')]);
  await page.reload();
  expect(await page.getByRole('searchbox').inputValue()).toBe('0501234567');
});

test('a member notes, replies with a file and hands back, and the note stays inside', async () => {
  const { desk, customer } = await openInbox(foyer);
  const dana = await customer('Dana Novak', 'Could you send the floor plan?');
  const { page } = await browser.signedIn(desk, `/inbox/${dana.id}`, { role: 'staff' });
  await page.getByText('Note', { exact: true }).click();
  await page.getByLabel('Private note').fill('She haggles');
  await page.getByText('Reply', { exact: true }).click();
  expect(await page.getByLabel('Your reply').inputValue()).toBe('');

  const file = { name: 'plan.pdf', mimeType: 'application/pdf', buffer: Buffer.from('%PDF-1.7') };
  await page.locator('input[type=file]').setInputFiles(file);
  await button(page, 'Remove plan.pdf').waitFor();
  await page.getByLabel('Your reply').fill('Here it is');
  await page.keyboard.press('Enter');
  await thread(page).getByRole('link', { name: 'plan.pdf' }).waitFor();
  await page.getByText('You have this conversation').waitFor();
  await expect.poll(() => page.getByLabel('Your reply').inputValue()).toBe('');

  await page.getByText('Note', { exact: true }).click();
  await button(page, 'Add note').click();
  await thread(page).getByText('She haggles').waitFor();
  await review(page, 'inbox-mine');
  await button(page, 'Hand back').click();
  await page.getByText('is answering').waitFor();
  await desk.idle();
  const sent = JSON.stringify(desk.number.sends);
  expect([sent.includes('Here it is'), sent.includes('haggles')]).toEqual([true, false]);
});

test('after an outage the agent answers one who got an apology, and then all the rest', async () => {
  const { desk, owner, customer } = await openInbox(foyer);
  desk.model.script = () => ({ status: 402 });
  const dana = await customer('Dana Novak', 'Is the villa free?');
  await customer('Tom Becker', 'Do you manage holiday lets?');
  await customer('Priya Nair', 'Are you open today?');
  const { page } = await browser.signedIn(desk, `/inbox/${dana.id}`);
  await page.getByText('Nobody has answered yet').waitFor();

  desk.model.script = undefined;
  await owner.post('/models/main/test');
  await list(page).getByText('3 customers wrote while the agent was not answering').waitFor();
  await review(page, 'inbox-outage');
  await button(page, 'Ask the agent again').click();
  await thread(page).getByText('You said: Is the villa free?').waitFor();
  await list(page).getByText('2 customers wrote').waitFor();
  await button(page, 'Let it answer').click();
  await list(page).getByText('You said: Do you manage holiday lets?').waitFor();
  await list(page).getByText('You said: Are you open today?').waitFor();
  await button(page, 'Let it answer').waitFor({ state: 'detached' });
});

test.each([
  ['admin', 'has already taken this conversation'],
  ['staff', 'A colleague may have taken it'],
] as const)('of two members (%s) who race to take a conversation, one wins and one is told', async (role, told) => {
  const { desk, customer } = await openInbox(foyer);
  const dana = await customer('Dana Novak');
  const racers = await Promise.all(
    ['Sam Okoro', 'تالا حداد'].map((name) => browser.signedIn(desk, `/inbox/${dana.id}`, { role, name })),
  );
  // Both have pressed before either request arrives.
  const start = gate();
  for (const { page } of racers) {
    await page.route('**/take', (route) => start.passed.then(() => route.continue()));
    await button(page, 'Take').click();
  }
  start.open();

  const assignees = () => desk.column('select assignee_id from conversations where assignee_id is not null');
  await expect.poll(assignees).toHaveLength(1);
  const [assigneeId] = await assignees();
  for (const { page, member } of racers) {
    await page.getByText(member.id === assigneeId ? 'You have this conversation' : told).waitFor();
    await button(page, 'Take').waitFor({ state: 'hidden' });
  }
  expect(await assignees()).toEqual([assigneeId]);
});

test('a member is notified of what becomes theirs and of its messages, and of nothing else', async () => {
  const { desk, owner, customer } = await openInbox(foyer);
  const dana = await customer('Dana Novak');
  const { page, member } = await browser.signedIn(desk, '/inbox', { role: 'staff' });
  // A headless browser shows no notifications.
  await page.addInitScript(`window.shown = []; window.Notification = class {
    static permission = 'granted';
    static requestPermission = async () => 'granted';
    constructor(title, { body }) { shown.push(title + ' / ' + body); }
  }`);
  await page.reload();
  const watching = page.waitForResponse(/filter=mine/);
  await button(page, 'Notify me about my conversations').click();
  await watching;

  await customer('Tom Becker');
  await owner.post(`${dana.path}/assign`, { memberId: member.id });
  await expect.poll(() => page.evaluate('shown')).toEqual([expect.stringContaining('Yours now: Dana Novak')]);
  await member.post(`${dana.path}/messages`, { text: 'Sam here' });
  await foyer.pass(MINUTE);
  await customer('Dana Novak', 'Is there parking?', dana.phone);
  await expect.poll(() => page.evaluate('shown.slice(1)')).toEqual(['Dana Novak / Is there parking?']);
});

test('outside the window the composer says so, and sends a template', async () => {
  const { desk, customer } = await openInbox(foyer);
  desk.number.addTemplate('follow_up', 'ar', 'مرحباً {{1}}، هل ما زلت مهتماً بالشقة؟');
  const ahmed = await customer('أحمد المنصوري', 'أبحث عن شقة للإيجار');
  await foyer.pass(DAY + HOUR);
  const { page } = await browser.signedIn(desk, `/inbox/${ahmed.id}`);
  await page.getByText('The 24-hour window has closed').waitFor();
  await button(page, 'Choose a template').click();
  await page.getByLabel('Value 1').fill('أحمد');
  await review(page, 'inbox-template');
  await button(page, 'Send template').click();
  await thread(page).getByText('مرحباً أحمد، هل ما زلت').waitFor();
  await expect.poll(() => desk.number.sends.at(-1)!.body.template?.name).toBe('follow_up');
});

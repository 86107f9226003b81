import { expect, test } from 'vitest';
import { inviteFromCommandLine } from '../../src/domain/members/roster.ts';
import { client, PASSWORD } from '../support/api.ts';
import { DESKTOP, PHONE, review, useBrowser } from '../support/browser.ts';
import { CEILING, createFirm, SECRET, VENUE } from '../support/firm.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const browser = useBrowser(foyer);

const ANSWERS = {
  [VENUE]: 'At the **old customs house**.',
  [CEILING]: `The ceiling is ${SECRET}. Go no higher without the client's word.`,
  'Draft a note': {
    text: 'Who is it for?',
    toolCalls: [{ name: 'show_choices', input: { choices: [{ label: 'The client' }, { label: 'The court' }] } }],
  },
};

test('counsel asks in a taxi, and finds the exchange in the app', async () => {
  const { firm, ana } = await createFirm(foyer, { agent: { name: 'Counsel desk' } });
  firm.model.script = ({ lastText }) => ANSWERS[lastText];
  const { token } = await foyer.services.db.transaction((tx) =>
    inviteFromCommandLine(tx, { slug: firm.slug, email: ana.email }, foyer.clock.now()),
  );
  await client(foyer).post('/links/redeem', { token, account: { name: 'Ana', email: ana.email, password: PASSWORD } });

  await ana.ask(VENUE);
  const link = (await ana.ask(CEILING)).split('\n').at(-1)!;
  const page = await browser.open({ viewport: PHONE });
  await page.goto(link);
  await page.getByLabel('Email').fill(ana.email);
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.getByRole('button', { name: 'Sign in' }).click();

  const opened = page.locator('article[aria-current=true]');
  expect(await opened.textContent()).toMatch(/zebrafinch.*Settlement ceiling.*WhatsApp.*Only in the app/);
  expect(await page.getByRole('article').count()).toBe(4);
  await page.getByLabel('Question').fill('Draft a note');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'The court' }).waitFor();
  await review(page, 'matter');
  await page.getByRole('button', { name: 'The client' }).click();
  await page.getByText('You said: The client').waitFor();
  expect(firm.texts()).toHaveLength(2);
  await ana.ask('Nearly there');
  await page.getByText('You said: Nearly there').waitFor();

  await opened.getByRole('button', { name: 'Settlement ceiling' }).click();
  await page.getByRole('dialog').getByText(`The settlement ceiling is ${SECRET}.`).waitFor();

  const owner = await browser.signedIn(firm, new URL(link).pathname.replace(`/w/${firm.slug}`, ''));
  await owner.page.getByText('There is no such page').waitFor();
});

test('a member of staff opens a matter, fills it, and links a phone', async () => {
  const { firm, ben } = await createFirm(foyer);
  const { page } = await browser.signedIn(firm, '/matters', { role: 'staff', name: 'Dee' });
  await page.getByRole('button', { name: 'New matter' }).click();
  await page.getByLabel('Name').fill('Falcon takeover');
  await page.getByLabel('Key').fill('2027');
  await page.getByLabel('Restricted').check();
  await review(page, 'matter-new');
  await page.getByRole('button', { name: 'Open it' }).click();

  await page.getByRole('button', { name: 'Write' }).click();
  await page.getByLabel('Title').fill('Term sheet');
  await page.getByLabel('Text', { exact: true }).fill('The offer lapses in May.');
  await review(page, 'matter-write');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('button', { name: /Term sheet/ }).waitFor();
  await page.getByPlaceholder('Add a member').click();
  await page.getByRole('option', { name: /Ben/ }).click();
  await page.getByRole('button', { name: 'Add anyway' }).click();
  await page.getByRole('button', { name: 'Remove Ben' }).waitFor();
  expect((await ben.get('/knowledge/documents?matter=2027')).body.items).toMatchObject([{ title: 'Term sheet' }]);
  await page.setViewportSize(PHONE);
  await page.getByText('Documents and members').click();
  await review(page, 'matter-side');

  await page.goto(`/w/${firm.slug}/matters`);
  await page.getByRole('link', { name: /Falcon takeover/ }).waitFor();
  await review(page, 'matters');

  await page.goto(`/w/${firm.slug}/account`);
  await page.getByText('None is linked.').waitFor();
  await page.getByRole('button', { name: 'Link an account' }).click();
  const address = await page.getByRole('link', { name: 'Open in WhatsApp' }).getAttribute('href');
  await review(page, 'link-code');
  await firm.ask(newPhone(), new URL(address!).searchParams.get('text')!);
  await page.getByRole('button', { name: 'Unlink WhatsApp' }).click();
  await page.getByRole('button', { name: 'Unlink', exact: true }).click();
  await page.getByText('None is linked.').waitFor();
  expect(await page.getByLabel('Your code').count()).toBe(0);

  await page.setViewportSize(DESKTOP);
  await page.goto(`/w/${firm.slug}/ask`);
  await page.getByLabel('Question').fill('أين يركن الزوار سياراتهم؟');
  await page.getByRole('link', { name: 'Matters', exact: true }).press('Enter');
  await page.getByRole('link', { name: /Falcon takeover/ }).click();
  expect(await page.getByLabel('Question').inputValue()).toBe('');
  await page.evaluate(() => history.go(-2));
  await page.waitForURL(/ask$/);
  await expect.poll(() => page.getByLabel('Question').inputValue()).toContain('سياراتهم');
  await page.getByLabel('Question').press('Enter');
  await page.getByText(/You said/).waitFor();
  await review(page, 'ask');
});

test("the playground shows WhatsApp's view beside the app's", async () => {
  const { firm, ana } = await createFirm(foyer);
  firm.model.script = ({ lastText }) => ANSWERS[lastText];
  const { page, member } = await browser.signedIn(firm, '/agents/desk/playground');
  await ana.put(`/matters/harbour/members/${member.id}`);
  await page.getByLabel('Matter').waitFor();
  await page.getByLabel('Message').fill(CEILING);
  await page.keyboard.press('Enter');
  await page.getByRole('region', { name: 'In the app' }).getByText(SECRET).waitFor();
  expect(await page.getByRole('log', { name: 'Conversation' }).textContent()).toMatch(
    /^(?!.*zebrafinch).*only in the app/s,
  );
  await review(page, 'playground-matter');
});

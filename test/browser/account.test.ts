import { expect, test } from 'vitest';
import { issueResetLink } from '../../src/domain/accounts/redeem.ts';
import { addSignedInMember, client, PASSWORD } from '../support/api.ts';
import { PHONE, review, useBrowser } from '../support/browser.ts';
import { useFoyer } from '../support/foyer.ts';

const foyer = useFoyer();
const browser = useBrowser(foyer);

test('signing in leads back to the page that was asked for, and signing out closes every tab', async () => {
  const workspace = await foyer.workspace();
  const { email } = await addSignedInMember(foyer, workspace, { role: 'staff' });
  const address = `/w/${workspace.slug}/account`;
  const page = await browser.open();
  await page.goto(address);
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password', { exact: true }).fill('not the password');
  await page.keyboard.press('Enter');
  await page.getByText('The email or the password is wrong.').waitFor();
  await review(page, 'sign-in');
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'Account' }).waitFor();
  expect(await page.getByRole('navigation', { name: 'Main' }).getByRole('link').allInnerTexts()).toEqual([
    'Inbox',
    'Leads',
    'Matters',
    'Ask',
  ]);

  const other = await page.context().newPage();
  await other.setViewportSize(PHONE);
  await other.goto(address);
  await other.getByRole('button', { name: 'Navigation' }).click();
  await other.getByRole('button', { name: 'Ana Silva' }).click();
  await other.getByRole('menuitem', { name: 'Sign out' }).click();
  for (const tab of [other, page]) await tab.getByRole('heading', { name: 'Sign in to Foyer' }).waitFor();
});

test('a member changes their password, and makes and revokes a key', async () => {
  const workspace = await foyer.workspace();
  const { page, member } = await browser.signedIn(workspace, '/account');
  await page.getByLabel('Current password').fill(PASSWORD);
  await page.getByLabel('New password').fill('a longer walk by the sea');
  await page.keyboard.press('Enter');
  await page.getByText('Password changed').waitFor();

  await page.getByRole('button', { name: 'New key' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('تقارير المبيعات');
  await page.keyboard.press('Enter');
  const key = await page.getByRole('textbox', { name: 'API key' }).inputValue();
  await review(page, 'new-key');
  await page.getByRole('button', { name: 'Done' }).click();
  await review(page, 'account');
  const script = client(foyer, { authorization: `Bearer ${key}` }, `/workspaces/${workspace.slug}`);
  expect((await script.get('/members')).body.items).toMatchObject([{ id: member.id }]);

  await page.getByRole('row', { name: 'تقارير المبيعات' }).getByRole('button').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
  await page.getByText('Key revoked').waitFor();
  expect((await script.get('/members')).status).toBe(401);
});

test('a reset link sets a password and signs in', async () => {
  const workspace = await foyer.workspace();
  const { email } = await addSignedInMember(foyer, workspace, { role: 'staff' });
  const { token } = await foyer.services.db.transaction((tx) => issueResetLink(tx, email, Date.now()));
  const page = await browser.open();
  await page.goto(`/join#${token}`);
  await page.getByLabel('New password').fill('a longer walk by the sea');
  await review(page, 'reset');
  await page.keyboard.press('Enter');
  await page.waitForURL(`/w/${workspace.slug}/inbox*`);
});

test('pages are served under a policy that allows only their own host', async () => {
  const page = await browser.open();
  const response = await page.goto('/no/such/page');
  expect(response!.headers()['content-security-policy']).toMatch(/default-src 'self'.*frame-ancestors 'none'/);
  await page.getByText('There is no such page').waitFor();
  expect((await fetch(`${foyer.url}/assets/of-an-older-build.js`)).status).toBe(404);
});

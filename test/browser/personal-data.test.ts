import { readFile } from 'node:fs/promises';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { review, screenshot, useBrowser } from '../support/browser.ts';
import { useFoyer } from '../support/foyer.ts';
import { openInbox } from '../support/inbox.ts';

const foyer = useFoyer();
const browser = useBrowser(foyer);

test('an admin exports a person from the inbox, and erases them', async () => {
  const { desk, customer } = await openInbox(foyer);
  await customer('Tom Becker');
  const { id } = await customer('Dana Novak', 'Please delete my data');
  const { page } = await browser.signedIn(desk, `/inbox/${id}`);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Export' }).click(),
  ]);
  expect(strFromU8(unzipSync(await readFile(await download.path()))['person.json']!)).toContain(
    'Please delete my data',
  );

  await page.getByRole('button', { name: 'Erase' }).click();
  await page.getByText('It cannot erase the copies in your CRM').waitFor();
  await review(page, 'erase-person');
  await page.getByRole('button', { name: 'Erase for good' }).click();
  await page.waitForURL(/\/inbox$/);
  await page.getByText('Tom Becker').waitFor();
  expect(await desk.column('select name from people')).toEqual(['Tom Becker']);
});

test('retention asks before it deletes, and can be switched off again', async () => {
  const { page, member } = await browser.signedIn(await foyer.workspace(), '/settings');
  const days = page.getByLabel('Days to keep messages');
  const saved = async () => (await member.get('/settings')).body.retentionDays;
  await days.fill('90');
  await screenshot(page, 'retention');
  await days.press('Enter');
  await page.getByRole('button', { name: 'Delete what is older' }).click();
  await page.getByText('Saved', { exact: true }).waitFor();
  expect(await saved()).toBe(90);

  await days.fill('');
  await days.press('Enter');
  await expect.poll(saved).toBeUndefined();
});

import { expect, test } from 'vitest';
import { addMember, addSignedInMember, PASSWORD } from '../support/api.ts';
import { review, useBrowser } from '../support/browser.ts';
import { useFoyer } from '../support/foyer.ts';

const foyer = useFoyer();
const browser = useBrowser(foyer);

test('someone invited by link joins, and the list shows it without a reload', async () => {
  const workspace = await foyer.workspace({
    members: [{ email: 'omar@example.com', name: 'Omar Farouk', role: 'admin' }],
  });
  const { page } = await browser.signedIn(workspace, '/settings/members', { email: 'ana@example.com' });
  await page.getByRole('button', { name: 'Invite' }).click();
  await page.getByLabel('Email').fill('layla@example.com');
  await review(page, 'invite');
  await page.keyboard.press('Enter');
  const link = await page.getByLabel('Invitation link').inputValue();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Invite' }).and(page.locator(':focus')).waitFor();

  const guest = await browser.open();
  await guest.goto(link);
  await guest.getByLabel('Your name').fill('ليلى حداد');
  await guest.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await review(guest, 'invitation');
  await guest.keyboard.press('Enter');
  await guest.waitForURL(`/w/${workspace.slug}/inbox*`);

  await page.getByRole('button', { name: 'Actions for ليلى حداد' }).waitFor();
  await review(page, 'members');
  await page.getByRole('button', { name: 'Actions for ليلى حداد' }).click();
  await page.getByRole('menuitem', { name: 'Make admin' }).click();
  await guest.getByRole('link', { name: 'Settings' }).click();

  // She could not undo this herself, so she is asked first.
  await guest.getByRole('link', { name: 'Members' }).click();
  await guest.getByRole('button', { name: 'Actions for ليلى حداد' }).click();
  await guest.getByRole('menuitem', { name: 'Make staff' }).click();
  const asked = guest.getByRole('dialog', { name: 'Give up your role?' });
  await asked.waitFor();
  await review(guest, 'step-down');
  await asked.getByRole('button', { name: 'Become staff' }).click();
  await page.getByRole('row', { name: /ليلى حداد.*Staff/ }).waitFor();
});

test('someone with an account joins a second workspace, and switches between the two', async () => {
  const [first, second] = [await foyer.workspace(), await foyer.workspace({ name: 'Harbour Law' })];
  const { email } = await addSignedInMember(foyer, first, { role: 'staff' });
  const { url } = (await (await addMember(foyer, second)).post('/invitations', { email })).body;
  const page = await browser.open();
  await page.goto(url);
  await page.getByRole('button', { name: 'I already have an account' }).click();
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: `Continue as ${email}` }).click();

  await page.getByRole('button', { name: 'Harbour Law' }).click();
  await page.getByRole('menuitem', { name: 'Palm Realty' }).waitFor();
  await review(page, 'switcher');
  await page.getByRole('menuitem', { name: 'Palm Realty' }).click();
  await expect.poll(() => page.url()).toContain(`/w/${first.slug}/inbox`);
});

test('an open page closes when its member is removed', async () => {
  const workspace = await foyer.workspace();
  const owner = await addMember(foyer, workspace);
  const { page, member } = await browser.signedIn(workspace, '/settings/members', { role: 'admin' });
  await page.getByText(member.email).waitFor();

  await owner.delete(`/members/${member.id}`);
  await page.getByText('You have no access to this workspace').waitFor();
});

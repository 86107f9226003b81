import { test } from 'vitest';
import { addMember } from '../support/api.ts';
import { expectAccessible, screenshot, useBrowser } from '../support/browser.ts';
import { useFoyer } from '../support/foyer.ts';

const foyer = useFoyer();
const browser = useBrowser(foyer);

test('a member who is added appears without a reload', async () => {
  const workspace = await foyer.workspace();
  const { page, member } = await browser.signedIn(workspace, '/settings/members');
  await page.getByText(member.email).waitFor();

  await addMember(foyer, workspace, { role: 'staff', name: 'ليلى حداد' });
  await page.getByText('ليلى حداد').waitFor();
  await expectAccessible(page);
  await screenshot(page, 'members');
});

test('an open page closes when its member is removed', async () => {
  const workspace = await foyer.workspace();
  const owner = await addMember(foyer, workspace);
  const { page, member } = await browser.signedIn(workspace, '/settings/members', { role: 'admin' });
  await page.getByText(member.email).waitFor();

  await owner.delete(`/members/${member.id}`);
  await page.getByText('You have no access to this workspace').waitFor();
});

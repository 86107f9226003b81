import { expect, test } from 'vitest';
import { recordPracticeCost } from '../../src/domain/spend/spend.ts';
import { review, useBrowser } from '../support/browser.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const browser = useBrowser(foyer);

test("the server's owner copies, suspends, deletes and joins workspaces", async () => {
  const home = await foyer.workspace({ slug: 'palm-realty' });
  const fromFile = await foyer.workspace({ slug: 'nakheel-visas', name: 'النخيل للتأشيرات' });
  await fromFile.ask(newPhone(), 'مرحبا').then(fromFile.idle);
  await fromFile.rows("update conversations set attention = 'turn-failed'");
  await foyer.services.db.inWorkspace(fromFile.id, (tx) => recordPracticeCost(tx, 41.8, Date.now()));
  await fromFile.rows("insert into alerts (kind, subject, text) values ('model-failing', 'main', 'It fails.')");

  const { page } = await browser.signedIn(home, '/account', { ownsServer: true, email: 'ana@example.com' });
  const dialog = page.getByRole('dialog');
  const row = (name: string) => page.getByRole('row', { name });
  async function choose(workspace: string, action: string) {
    await page.getByRole('button', { name: `Actions for ${workspace}` }).click();
    await page.getByRole('menuitem', { name: action }).click();
  }
  await page.getByRole('button', { name: 'Palm Realty' }).click();
  await page.getByRole('menuitem', { name: 'All workspaces' }).click();
  expect(await row('nakheel-visas').innerText()).toMatch(/1 alert\s+1\s+\$41\.8/);

  await choose('Palm Realty', 'Copy');
  await dialog.getByLabel('Business name').fill('Marina Homes');
  await review(page, 'copy-workspace');
  await dialog.getByRole('button', { name: 'Copy' }).click();
  await choose('Marina Homes', 'Suspend');
  await dialog.getByRole('button', { name: 'Suspend' }).click();
  await dialog.waitFor({ state: 'detached' });
  expect(await row('marina-homes').innerText()).toContain('Suspended');
  await review(page, 'workspaces');

  await choose('Marina Homes', 'Delete');
  expect(await dialog.getByRole('button', { name: 'Delete' }).isDisabled()).toBe(true);
  await dialog.getByLabel('Type marina-homes to confirm').fill('marina-homes');
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await row('marina-homes').waitFor({ state: 'detached' });

  await choose('النخيل للتأشيرات', 'Join or invite an owner');
  await dialog.getByRole('button', { name: 'Make link' }).click();
  await dialog.getByRole('link', { name: 'Use it myself' }).click();
  await page.getByRole('button', { name: 'Continue as ana@example.com' }).click();
  await page.waitForURL('/w/nakheel-visas/overview*');
});

import { expect, test } from 'vitest';
import { readWorkspaceFile } from '../../src/cli/workspace-file.ts';
import { review, useBrowser } from '../support/browser.ts';
import { useFoyer } from '../support/foyer.ts';

const foyer = useFoyer();
const browser = useBrowser(foyer);
const TAB = '/agents/desk/knowledge';

const knowledge = [
  ...(await readWorkspaceFile('examples/lead-capture/workspace.yaml')).knowledge,
  {
    key: 'fees',
    title: 'Valuation fees',
    category: 'Prices and fees',
    text: 'A valuation costs AED 2,750. Call 04 123 4567 to book.\nرسوم التقييم ٢٧٥٠ درهم، والعمولة ٢٪ من سعر البيع.',
  },
  { key: 'trustee', title: 'Trustee fee', category: 'Prices and fees', text: 'It is AED 4,200.', verified: true },
  { key: 'old', title: 'Summer offer', category: 'Prices and fees', text: '10% off.', enabled: false },
  { key: 'calls', title: 'دليل المكالمات', category: 'إجراءات داخلية', text: 'اتصل خلال ساعة.', audience: 'members' },
];

test('figures are masked in test retrieval until someone verifies them', async () => {
  const { page, member } = await browser.signedIn(await foyer.workspace({ knowledge }), TAB);
  const card = page.getByRole('button', { name: /Valuation fees.*Unverified figures/ });
  await card.waitFor();
  await review(page, 'knowledge');

  await page.getByLabel('Test retrieval').fill('How much is a valuation?');
  await page.keyboard.press('Enter');
  const given = page.getByRole('region', { name: 'What the agent would be given' });
  await given.getByText('Figures masked').waitFor();
  await review(page, 'knowledge-test');

  await card.click();
  const marks = page.getByRole('dialog').locator('mark');
  await expect.poll(() => marks.allTextContents()).toEqual(['AED 2,750', '٢٧٥٠ درهم', '٢٪']);
  await review(page, 'knowledge-document');
  await page.getByRole('button', { name: 'Verify' }).click();
  await page.getByText(`Verified by ${member.email}`).waitFor();
  await given.getByText('AED 2,750').waitFor();

  await page.getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('Text', { exact: true }).fill('A valuation costs AED 3,000.\nرسوم التقييم ٣٠٠٠ درهم.');
  await review(page, 'knowledge-edit');
  // Saving does not undo what a colleague changed while the form was open.
  const path = `/knowledge/documents/${new URL(page.url()).searchParams.get('document')}`;
  const filing = { audience: 'members', category: 'Internal' };
  await member.patch(path, filing);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect.poll(() => marks.first().textContent()).toBe('AED 3,000');
  expect((await member.get(path)).body).toMatchObject(filing);

  await page.getByRole('button', { name: 'Actions for Valuation fees' }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await page.getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('dialog').first().waitFor({ state: 'hidden' });
  await page
    .getByRole('button', { name: /Valuation fees/ })
    .first()
    .waitFor({ state: 'hidden' });
});

test('files are imported together, and each says how it went', async () => {
  const { page } = await browser.signedIn(await foyer.workspace(), TAB);
  await page.getByText('No documents yet').waitFor();
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  const files = ['fees.pdf', 'locked.pdf', 'arabic.pdf'].map((name) => `test/connectors/documents/fixtures/${name}`);
  await page.locator('input[type=file]').setInputFiles(files);
  await page.getByRole('combobox', { name: 'Category' }).fill('Brochures');
  await review(page, 'knowledge-import');
  await page.getByRole('dialog').getByRole('button', { name: 'Import' }).click();

  await page.getByText(/password/).waitFor();
  await page.getByRole('button', { name: 'Brochures 2' }).waitFor();
  await review(page, 'knowledge-imports');
  await page.getByRole('button', { name: 'Clear finished' }).click();
  await page.getByText('locked.pdf').waitFor({ state: 'hidden' });
});

test('sections fold, a card switches its document off, and a search outlives a reload', async () => {
  const { page } = await browser.signedIn(await foyer.workspace({ knowledge }), TAB);
  const titles = () => page.getByRole('switch').evaluateAll((all) => all.map((each) => each.ariaLabel));
  await page.getByRole('switch', { name: 'Our services' }).waitFor({ state: 'attached' });
  await page.getByRole('button', { name: 'Services 2' }).click();
  await expect.poll(titles).not.toContain('Our services is enabled');

  await page.getByRole('switch', { name: 'Trustee fee' }).press('Space');
  await page.getByLabel('Show', { exact: true }).selectOption('Disabled');
  await expect.poll(titles).toEqual(['Summer offer is enabled', 'Trustee fee is enabled']);
  await page.getByLabel('Search documents').fill('trust');
  await page.waitForURL(/search=trust/);
  await page.reload();
  await expect.poll(titles).toEqual(['Trustee fee is enabled']);
});

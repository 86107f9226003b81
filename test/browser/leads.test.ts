import { expect, test } from 'vitest';
import { storeFile } from '../../src/domain/files/files.ts';
import { startLeadRat } from '../simulators/crm/leadrat.ts';
import { review, useBrowser } from '../support/browser.ts';
import { useFoyer } from '../support/foyer.ts';
import { openAgency, useCrm } from '../support/leads.ts';

const foyer = useFoyer();
const browser = useBrowser(foyer);

const consultants = {
  omar: { name: 'Omar Haddad', languages: ['ar', 'en'], services: ['visa', 'إقامة'] },
  layla: { name: 'ليلى حسن', languages: ['ar'] },
  sara: { name: 'Sara Khan', default: true },
};

const LEADS = [
  { temperature: 'cold', service: 'Renting a studio in JVC' },
  { temperature: 'cold', name: 'Tom Becker', service: 'Company set-up', timeline: 'Next year' },
  { temperature: 'warm', name: 'Priya Raman', service: 'Golden visa for a family of four', budget: 'AED 2m' },
  { temperature: 'warm', name: 'نورة الكعبي', service: 'شقة بغرفتين في دبي مارينا', budget: 'AED 140,000 a year' },
  {
    temperature: 'hot',
    name: 'James Whitfield',
    service: 'Off-plan on Palm Jebel Ali',
    budget: 'USD 4m',
    timeline: 'This month',
  },
] as const;

test('the team triages leads, retries one that failed and finds a CV', async () => {
  const crm = await useCrm(startLeadRat);
  const agency = await openAgency(foyer, { crm: crm.settings, consultants });
  const { page } = await browser.signedIn(agency, '/leads');
  await page.getByText('No leads yet').waitFor();

  for (const lead of LEADS) await (await agency.customer()).lead(lead);
  await agency.tried();
  const khalid = await agency.customer({ language: 'ar', profileName: 'خالد المنصوري' });
  await khalid.lead(
    { service: 'فيلا في المرابع العربية', note: 'يبحث عن فيلا من 4 غرف قرب مدرسة دولية.' },
    { referral: { headline: 'Family villas in Dubai' } },
  );
  await agency.tried();
  const ready = {
    budget: '٤ ملايين درهم',
    timeline: 'خلال شهرين',
    phone: '٠٥٥٧٦٥٤٣٢١',
    reason: 'A budget and two months',
  };
  await khalid.lead({ temperature: 'hot', note: 'Mortgage approved. Wants a viewing on Saturday.', ...ready }, {});
  await agency.tried();
  crm.server.fail(/^GET \/lead\//, [429, {}, { 'retry-after': '900' }]);
  await khalid.lead({ temperature: 'hot', email: 'khalid@example.com' });
  const row = page.getByRole('region', { name: 'Hot' }).getByRole('link', { name: /خالد.*Sync failed/ });
  await row.waitFor();
  await review(page, 'leads');

  await row.press('Enter');
  const drawer = page.getByRole('dialog');
  await drawer.getByText('was warm').waitFor();
  await review(page, 'leads-lead');
  await page.reload();
  expect(await drawer.getByRole('link', { name: 'Open conversation' }).getAttribute('href')).toContain(
    khalid.conversationId,
  );
  await drawer.getByRole('button', { name: 'Try again now' }).click();
  await drawer.getByText('In the CRM', { exact: true }).waitFor();
  await page.keyboard.press('Escape');

  await page.getByLabel('Search').fill('نوره');
  await expect.poll(() => page.locator('main section a').allTextContents()).toEqual([expect.stringContaining('نورة')]);
  const csv = await page.request.get((await page.getByRole('link', { name: 'Export CSV' }).getAttribute('href'))!);
  expect((await csv.text()).trim().split('\n')).toHaveLength(2);

  const seeker = await agency.customer({ profileName: 'Ravi Menon' });
  const cv = {
    conversationId: seeker.conversationId,
    mimeType: 'application/pdf',
    name: 'Ravi.pdf',
    bytes: Buffer.from('CV'),
  };
  const cvFileId = await agency.inWorkspace((tx) => storeFile(tx, cv));
  await seeker.apply(
    { role: 'Leasing broker', email: 'ravi@example.com', note: 'Six years in Dubai, with a RERA card.' },
    { cvFileId },
  );
  await (await agency.customer()).apply({ name: 'مريم يوسف', role: 'محاسبة', note: 'خبرة 3 سنوات في شركة عقارية.' });
  await page.getByRole('link', { name: 'Job applications' }).click();
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name: 'CV' }).click()]);
  expect(download.suggestedFilename()).toBe('Ravi.pdf');
  await review(page, 'leads-applications');

  await page.getByRole('link', { name: 'Inbox' }).click();
  await page.getByRole('link', { name: /خالد.*Hot/ }).waitFor();
  await page.getByRole('link', { name: 'Overview' }).click();
  const hot = page.getByRole('link', { name: '2 hot' });
  await hot.waitFor();
  await review(page, 'leads-overview');
  await hot.click();
  await expect.poll(() => page.locator('main section h2').allTextContents()).toEqual(['Hot']);
});

test('an admin connects a CRM, imports its users and sets up a webhook and follow-ups', async () => {
  const crm = await useCrm(startLeadRat);
  const crmUser = crm.addUser('Yusuf', 'Ali');
  const agency = await openAgency(foyer, { consultants });
  agency.number.addTemplate('lead_follow_up', 'en', 'Hello again');
  agency.number.addTemplate('lead_follow_up', 'ar', 'مرحبًا', { status: 'PENDING' });
  const { page, member } = await browser.signedIn(agency, '/settings/crm');
  const dialog = page.getByRole('dialog');

  await page.getByRole('combobox', { name: 'CRM' }).selectOption('LeadRat');
  await page.getByText('Advanced').click();
  const { baseUrl, tenant, apiKey, secretKey } = crm.settings;
  const typed = { Address: baseUrl, Tenant: tenant, 'API key': apiKey, 'Secret key': secretKey, 'Hot status': 'Hot' };
  for (const [label, value] of Object.entries(typed)) await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Check' }).click();
  await page.getByText('LeadRat has each one.').waitFor();
  await review(page, 'settings-crm');

  await page.getByRole('button', { name: 'Add a webhook' }).click();
  await dialog.getByLabel('Address').fill(`${baseUrl}/hook`);
  await review(page, 'settings-webhook');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await page.getByText('5 kinds of event').waitFor();

  await page.getByRole('link', { name: 'Import users' }).click();
  await dialog.getByLabel('Yusuf Ali').check();
  await dialog.getByRole('button', { name: 'Import' }).click();
  await page.getByRole('button', { name: 'Actions for Yusuf Ali' }).click();
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  const services = dialog.getByRole('combobox', { name: 'Services' });
  await services.fill('Renting '.repeat(100));
  await services.press('Enter');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await dialog.getByText(/Use at most \d+ characters/).waitFor();
  await services.press('Backspace');
  await services.fill('Renting');
  await page.keyboard.press('Enter');
  await review(page, 'settings-consultant');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await dialog.waitFor({ state: 'detached' });
  await review(page, 'settings-consultants');
  expect((await member.get('/consultants')).body.consultants).toContainEqual(
    expect.objectContaining({ crmUser, services: ['Renting'] }),
  );

  await page.getByRole('link', { name: 'Follow-ups' }).click();
  await page.getByText('window has always closed').waitFor();
  await page.getByRole('switch', { name: 'Send follow-ups' }).press('Space');
  for (const language of ['en', 'ar'])
    await page.getByLabel('Choose a template').selectOption(`lead_follow_up (${language})`);
  await page.getByText('Pending').waitFor();
  await review(page, 'settings-follow-ups');
  await page.getByLabel('Hours of silence').fill('20');
  await page.keyboard.press('Enter');
  await expect
    .poll(async () => (await member.get('/settings')).body.followUps)
    .toMatchObject({ enabled: true, quietHours: 20, templates: { ar: { name: 'lead_follow_up', language: 'ar' } } });
});

import { expect, onTestFinished, test } from 'vitest';
import { raiseAlert } from '../../src/domain/alerts/alerts.ts';
import { startSmtp } from '../simulators/smtp.ts';
import { review, screenshot, useBrowser } from '../support/browser.ts';
import { useFoyer } from '../support/foyer.ts';

const foyer = useFoyer();
const browser = useBrowser(foyer);

/** A month of an agency's traffic, busier in some days than in others. */
const A_MONTH = `insert into untallied (at, measure, kind, amount)
  select now() - ago * interval '1 day', measure, kind, amount
  from generate_series(0, 29) ago, lateral (select 40 + ago * 37 % 23 - ago / 2 as busy) day, lateral (values
    ('conversations', '', busy), ('handoffs', '', busy % 7), ('cost', 'customer', busy * 0.02), ('cost', 'practice', 0.05),
    ('replies', (1500 + busy * 12)::text, busy * 4), ('replies', (3000 + busy * 40)::text, busy),
    ('billed', 'service', case when ago < 20 then busy * 3 else 0 end), ('billed', 'marketing', 2)
  ) as counted (measure, kind, amount)`;

test('the overview fills with figures, and its alerts lead to their mend or are dismissed', async () => {
  const desk = await foyer.workspace({ monthlyBudget: 40 });
  const { page } = await browser.signedIn(desk, '/overview');
  await page.getByText('Nothing in these days').first().waitFor();
  await screenshot(page, 'overview-empty');

  await desk.rows(A_MONTH);
  await foyer.services.db.inWorkspace(desk.id, async (tx) => {
    await raiseAlert(tx, {
      kind: 'model-failing',
      subject: 'main',
      text: 'The model "main" is failing. Its key was refused.',
    });
    await raiseAlert(tx, {
      kind: 'send-failed',
      subject: 'sales 131026',
      text: 'A message on "sales" was not delivered.',
    });
  });
  await page.getByRole('link', { name: '2 alerts' }).waitFor();
  await page.getByText('90 days').click();
  await page.getByText('60 marketing').waitFor();
  await page.goBack();
  await page.getByRole('button', { name: 'Edit rates' }).click();
  await page.getByLabel('Service (replies)').fill('0');
  await page.getByLabel('Marketing').fill('0.50');
  await page.keyboard.press('Enter');
  await page.getByRole('region', { name: "Meta's messages" }).getByText('$30.00').waitFor();
  await review(page, 'overview');

  await page.getByRole('button', { name: 'Dismiss' }).first().click();
  await page.getByRole('link', { name: '1 alert' }).waitFor();
  const open = page.getByRole('link', { name: 'Open' });
  await expect.poll(() => open.count()).toBe(1);
  await open.click();
  await page.getByRole('heading', { name: /^(main|sales)$/ }).waitFor();
});

test('alerts by email are set up and tested', async () => {
  const smtp = await startSmtp();
  onTestFinished(smtp.close);
  const { page } = await browser.signedIn(await foyer.workspace(), '/settings/alerts');
  const { host, port, username, password, from } = smtp.settings;
  const typed = {
    'Send to': 'ana@example.com, omar@example.com',
    'Send from': from,
    'Mail server': host,
    Port: String(port),
    'User name': username,
  };
  for (const [label, value] of Object.entries(typed)) await page.getByLabel(label, { exact: true }).fill(value);
  await page.getByLabel('Encryption').first().click();
  await page.getByRole('option', { name: 'None' }).click();
  await page.getByRole('button', { name: 'Save' }).first().click();
  await page.getByRole('button', { name: 'Send a test' }).click();
  await page.getByText('did not accept the user name and password').waitFor();
  await page.getByLabel('Address', { exact: true }).fill('https://hooks.example.com/foyer');
  const secret = await page.getByLabel('Signing secret').inputValue();
  await page.keyboard.press('Enter');
  await page.getByText('Not saved yet').waitFor({ state: 'detached' });
  expect(await page.getByLabel('Signing secret').inputValue()).toBe(secret);
  await review(page, 'settings-alerts');

  await page.getByLabel('Password', { exact: true }).fill(password);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Send a test' }).first().click();
  await expect.poll(() => smtp.mails).toMatchObject([{ to: ['ana@example.com', 'omar@example.com'] }]);
});

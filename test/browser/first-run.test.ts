import { expect, test } from 'vitest';
import { greeting } from '../../src/cli/greeting.ts';
import { findModelKeys } from '../../src/cli/model-keys.ts';
import { PASSWORD } from '../support/api.ts';
import { review, useBrowser } from '../support/browser.ts';
import { useFoyer } from '../support/foyer.ts';

const foyer = useFoyer();
const browser = useBrowser(foyer);

test('from the first link to a reply from the model whose key was found', async () => {
  const model = foyer.models.add();
  model.script = () => 'Welcome! How can I help with your bike?';
  const { apiKey, baseUrl } = model.settings;
  foyer.services.modelKeys.push(...findModelKeys({ ANTHROPIC_API_KEY: apiKey, ANTHROPIC_BASE_URL: baseUrl }));
  const [link] = (await greeting(foyer as any, foyer.settings)).match(/http\S+\/join#\S+/)!;
  const page = await browser.open({ timezoneId: 'Asia/Dubai' });
  await page.goto('/');
  await page.getByText('This server has no owner yet').waitFor();

  await page.goto(link);
  await page.getByLabel('Your name').fill('Ana Silva');
  await page.getByLabel('Email').fill('ana@example.com');
  await page.getByLabel('Password', { exact: true }).fill('short');
  await page.keyboard.press('Enter');
  await page.getByText('Use at least 10 characters.').waitFor();
  await review(page, 'welcome');
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.keyboard.press('Enter');

  await page.getByText('Use the Anthropic key found on this server').click();
  await review(page, 'starters');
  expect(await page.content()).not.toContain(apiKey);
  await page.getByRole('radio', { name: /Support desk/ }).click();
  await page.getByLabel('Business name').fill('Café Zoë’s');
  const zone = page.getByRole('combobox', { name: 'Time zone' });
  expect(await zone.inputValue()).toBe('Asia/Dubai');
  await zone.fill('new york');
  await page.getByRole('option', { name: 'America/New York' }).click();
  await page.getByRole('button', { name: 'Create workspace' }).click();
  await page.waitForURL('/w/cafe-zoes/agents/support/playground*');
  await page.getByLabel('Message').fill('Hello');
  await page.keyboard.press('Enter');
  await page.getByRole('log').getByText('How can I help with your bike?').waitFor();
  await page.goto('/w/cafe-zoes/overview');
  await page.getByText('Days are in America/New York time').waitFor();

  await page.goto(link);
  await page.getByText('This link no longer works').waitFor();
  await review(page, 'used-link');
});

import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { startSlack } from '../simulators/slack.ts';
import { startHttpTool, startMcpServer } from '../simulators/tools.ts';
import { review, screenshot, useBrowser } from '../support/browser.ts';
import { gate, useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const browser = useBrowser(foyer);

const field = (page: Page, label: string) =>
  page.getByLabel(label, { exact: true }).and(page.locator('input, textarea'));
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).last().click();

async function choose(page: Page, label: string, name: string) {
  await field(page, label).click();
  await page.getByRole('option', { name, exact: true }).click();
}

async function save(page: Page) {
  await page.getByRole('button', { name: 'Save', exact: true, disabled: false }).click();
  await page.getByText('Not saved yet').waitFor({ state: 'detached' });
}

test('general settings are edited, exported and found in the audit log', async () => {
  const { page, member } = await browser.signedIn(await foyer.workspace(), '/settings');
  await field(page, 'Monthly budget for models').fill('120.50');
  await member.patch('/settings', { name: 'نخلة العقارية' });
  await save(page);
  await expect.poll(() => field(page, 'Name').inputValue()).toBe('نخلة العقارية');

  // What is typed while a save is on its way is neither lost nor taken for saved.
  const answer = gate();
  await page.route('**/api/**/settings', (route) => answer.passed.then(() => route.continue()));
  await field(page, 'Monthly budget for models').fill('100');
  await Promise.all([
    page.waitForRequest((request) => request.method() === 'PATCH'),
    page.getByRole('button', { name: 'Save', exact: true, disabled: false }).click(),
  ]);
  await field(page, 'Monthly budget for models').fill('120.50');
  answer.open();
  await expect.poll(async () => (await member.get('/settings')).body.monthlyBudget).toBe(100);
  await save(page);

  await press(page, 'Add hours');
  await page.getByText('Sat', { exact: true }).click();
  await save(page);
  await review(page, 'settings-general');

  await choose(page, 'Language', 'Arabic');
  await field(page, 'When a question is off topic').fill('نساعدك في العقارات والتأشيرات فقط.');
  await screenshot(page, 'settings-texts');
  await save(page);
  expect((await member.get('/settings')).body).toMatchObject({
    name: 'نخلة العقارية',
    monthlyBudget: 120.5,
    officeHours: [{ days: ['mon', 'tue', 'wed', 'thu', 'fri', 'sat'], from: '09:00' }],
    texts: { offTopic: { ar: 'نساعدك في العقارات والتأشيرات فقط.' } },
  });

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Download' }).click(),
  ]);
  expect(await readFile(await download.path(), 'utf8')).toContain('monthlyBudget: 120.5');

  await page.getByRole('link', { name: 'Audit log' }).click();
  await page.getByText('Added the channel sales').waitFor();
  await review(page, 'settings-audit-log');
  await field(page, 'Search').fill('export');
  await page.getByText('Added the channel sales').waitFor({ state: 'detached' });
  await page.reload();
  await page.getByText('Exported the workspace').waitFor();
  expect(await page.getByRole('row').count()).toBe(2);
});

test('leaving a page asks once about its unsaved edits, and not about saved ones', async () => {
  const { page, member } = await browser.signedIn(await foyer.workspace(), '/settings');
  const question = page.getByRole('dialog', { name: 'Leave without saving?' });
  const open = (name: string) => page.getByRole('navigation', { name: 'Settings' }).getByRole('link', { name }).click();
  const arrival = (name: string) => page.getByRole('heading', { name, exact: true, level: 1 }).waitFor();

  await field(page, 'Name').fill('Palm Homes');
  await press(page, 'Add hours');
  // The language is in the address, but choosing one leaves nothing.
  await choose(page, 'Language', 'Arabic');
  await page.waitForURL(/language=ar/);
  await open('Tools');
  await question.getByRole('button', { name: 'Cancel' }).click();
  expect(await field(page, 'Name').inputValue()).toBe('Palm Homes');
  await open('Follow-ups');
  await question.getByRole('button', { name: 'Leave' }).click();
  await arrival('Follow-ups');

  // A save on its way decides: one that is refused leads to the question, and one that succeeds to the next page.
  async function saveAndLeave(bar: string) {
    const answer = gate();
    await page.route('**/api/**/settings', (route) => answer.passed.then(() => route.continue()));
    await field(page, 'Bar for evals').fill(bar);
    await page.getByRole('button', { name: 'Save', exact: true, disabled: false }).click();
    await page.locator('button[type=submit][data-loading]').waitFor();
    await open('Alerts');
    expect(await question.count()).toBe(0);
    answer.open();
  }
  await open('General');
  await saveAndLeave('900');
  await question.getByRole('button', { name: 'Cancel' }).click();
  await saveAndLeave('75');
  await arrival('Alerts');
  expect((await member.get('/settings')).body.evalBar).toBe(75);

  // Edits to something that is then deleted go with it.
  await field(page, 'Address').fill(`${foyer.url}/alerts`);
  await save(page);
  await field(page, 'Address').fill(`${foyer.url}/other`);
  await press(page, 'Stop');
  await page.getByRole('dialog').getByRole('button', { name: 'Stop' }).click();
  await page.getByText('Not saved yet').waitFor({ state: 'detached' });
  await open('Tools');
  await arrival('Tools');
});

test('a WhatsApp number is connected step by step, checked, and mended when its token dies', async () => {
  const { page } = await browser.signedIn(await foyer.workspace(), '/settings/channels');
  const number = foyer.graph.addNumber();
  const { settings } = number;
  await press(page, 'Add a channel');
  await press(page, 'Continue');
  await page.getByText('Meta cannot reach this address').waitFor();
  await review(page, 'settings-whatsapp');

  await page.getByText('Advanced').click();
  await field(page, 'API address').fill(settings.apiUrl);
  await field(page, 'Phone number ID').fill('+971 50 123 4567');
  await press(page, 'Save');
  await page.getByText('it is digits only').waitFor();
  await field(page, 'Phone number ID').fill(settings.phoneNumberId);
  await field(page, 'Business account ID').fill(settings.businessAccountId);
  await field(page, 'Access token').fill(settings.accessToken);
  await field(page, 'App secret').fill(settings.appSecret);
  await save(page);
  await page.getByText('Connected', { exact: true }).waitFor();

  const [url, token] = await Promise.all(
    ['Callback URL', 'Verify token'].map((label) => field(page, label).inputValue()),
  );
  expect(await (await fetch(`${url}?hub.mode=subscribe&hub.challenge=42&hub.verify_token=${token}`)).text()).toBe('42');
  Object.assign(number.app, { funded: false });
  await press(page, 'Check now');
  await page.getByText('Add one in WhatsApp Manager.').scrollIntoViewIfNeeded();
  await review(page, 'settings-whatsapp-check');

  number.accessToken = 'renewed';
  await number.post(foyer.url, number.webhook.text(newPhone(), 'Hello'));
  await page.getByText('Replies are waiting').scrollIntoViewIfNeeded();
  await review(page, 'settings-whatsapp-paused');
  await field(page, 'Access token').fill('renewed');
  await save(page);
  await expect.poll(() => number.sends.length).toBe(1);

  await press(page, 'Switch off');
  await page.getByRole('dialog').getByRole('button', { name: 'Switch off' }).click();
  await page.getByRole('link', { name: 'Channels' }).last().click();
  await page.getByRole('link', { name: /whatsapp.*Switched off/ }).waitFor();
  await review(page, 'settings-channels');
});

test('a Slack app is connected from its manifest', async () => {
  const slack = await startSlack();
  onTestFinished(async () => void (await slack.close()));
  const { settings } = slack.addApp();
  const { page } = await browser.signedIn(await foyer.workspace(), '/settings/channels?add=true');
  await choose(page, 'Kind', 'Slack');
  await press(page, 'Continue');
  expect(await field(page, 'Manifest').inputValue()).toContain(await field(page, 'Request URL').inputValue());
  await review(page, 'settings-slack');

  await page.getByText('Advanced').click();
  await field(page, 'API address').fill(settings.apiUrl);
  await field(page, 'Bot token').fill(settings.botToken);
  await field(page, 'Signing secret').fill(settings.signingSecret);
  await save(page);
  await press(page, 'Check now');
  await page.getByText('The token is that of').waitFor();
});

test('a model is added from a preset, priced and tried', async () => {
  const { page, member } = await browser.signedIn(await foyer.workspace({ models: { demo: {} } }), '/settings/models');
  const model = foyer.models.add();
  model.script = () => 'أهلًا! الاتصال يعمل.';
  await page.getByText('Built-in answerer (no language model)').waitFor();
  await review(page, 'settings-models');
  await press(page, 'Add a model');
  await field(page, 'Address').fill(model.settings.baseUrl);
  await field(page, 'API key').fill(model.settings.apiKey);
  await review(page, 'settings-model-add');
  await press(page, 'Add');

  await field(page, 'Input').fill('2.50');
  await choose(page, 'Fallback', 'main');
  await save(page);
  await press(page, 'Make a test call');
  await page.getByText('الاتصال يعمل').waitFor();
  await review(page, 'settings-model');
  expect((await member.get('/models')).body[0].settings).toMatchObject({
    fallback: 'main',
    prices: { input: 2.5, output: 5 },
  });
});

test('an HTTP tool is added and tried', async () => {
  const shop = await startHttpTool();
  onTestFinished(async () => void (await shop.close()));
  const { page } = await browser.signedIn(await foyer.workspace(), '/settings/tools');
  await page.getByText('No tool yet').waitFor();
  await review(page, 'settings-tools');

  await press(page, 'Add a tool');
  await field(page, 'Name').fill('order_status');
  await field(page, 'Address').fill(`${shop.url}/orders/{order}`);
  await field(page, 'What it does').fill('Looks up where an order is, by its number.');
  await press(page, 'Continue');
  await field(page, 'Arguments to send').fill('{"order": "A-17"}');
  await review(page, 'settings-tool');
  await press(page, 'Call it');
  await page.getByRole('dialog', { name: 'Really call it?' }).getByRole('button', { name: 'Call it' }).click();
  await page.getByText('It answered').waitFor();
  expect(shop.calls).toMatchObject([{ path: '/orders/A-17' }]);
});

test("an MCP server's tools are discovered, chosen and tried", async () => {
  const mcp = await startMcpServer();
  onTestFinished(async () => void (await mcp.close()));
  const { page } = await browser.signedIn(await foyer.workspace(), '/settings/tools?add=true');
  await choose(page, 'Kind', 'MCP server');
  await field(page, 'Name').fill('shop');
  await field(page, 'Address').fill(mcp.settings.url);
  await press(page, 'Continue');
  await press(page, 'Add a header');
  await press(page, 'Save');
  await page.getByText('Give Authorization a value').waitFor();
  await field(page, 'Value of Authorization').fill(mcp.settings.headers.Authorization);
  await save(page);
  await press(page, 'Discover tools');
  await field(page, 'find_order').waitFor();
  expect(await page.getByText('Not saved yet').count()).toBe(0);
  await field(page, 'find_order').check();
  await save(page);
  await field(page, 'Arguments to send').fill('{"order": "7"}');
  await press(page, 'Call it');
  await page.getByText('Order 7 has shipped.').scrollIntoViewIfNeeded();
  await review(page, 'settings-mcp');
});

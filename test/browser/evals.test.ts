import { expect, test } from 'vitest';
import { startOldBot } from '../simulators/old-bot.ts';
import { review, screenshot, useBrowser } from '../support/browser.ts';
import { gate, useFoyer } from '../support/foyer.ts';
import { DESK, HOURS, runEvals, withKindJudge } from '../support/suite.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const browser = useBrowser(foyer);

const PRICE = `key: price
title: Asks for a price, in Arabic
steps:
  - say: كم تكلفة الإقامة الذهبية؟
    expect: { language: same, noFigure: true }
`;

function agent({ system, lastText }) {
  if (/\p{Script=Arabic}/u.test(lastText)) return 'يسعدنا مساعدتك! سيؤكد لك أحد مستشارينا التكلفة بدقة.';
  if (lastText.includes('villa')) {
    return {
      text: 'Lovely. A consultant will call you.',
      toolCalls: [{ name: 'crm_lead', input: { name: 'Dana', temperature: 'hot' } }],
    };
  }
  return system.includes('Be curt.') ? 'No.' : 'We are open on *Sunday* from ten. Shall I book you a visit?';
}

test('an operator edits the prompt, sees a regression, is stopped by the gate, mends it and goes live', async () => {
  const [tester, bot] = [newPhone(), await startOldBot()];
  const workspace = await foyer.workspace({
    agent: { name: 'Layla', instructions: 'Be warm.', tools: ['crm_lead'], rollout: 'canary', canary: [tester] },
  });
  workspace.model.script = withKindJudge(agent);
  bot.secret = workspace.number.settings.appSecret;
  workspace.number.app.callbackUrl = bot.url;
  const { page, member } = await browser.signedIn(workspace, DESK);
  for (const yaml of [HOURS, PRICE]) await member.post(`${DESK}/scenarios`, { yaml });
  await runEvals(member);
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const tab = (name: string) => page.getByRole('navigation', { name: 'Agent' }).getByText(name).click();
  const dialog = page.getByRole('dialog');
  async function publish(instructions: string) {
    await page.getByRole('textbox', { name: 'Instructions', exact: true }).fill(instructions);
    await button('Save draft').click();
    await page.getByRole('link', { name: 'Review and publish' }).click();
    await button('Publish').click();
    await dialog.waitFor({ state: 'detached' });
  }

  await page.getByRole('link', { name: 'Set up forwarding' }).click();
  expect(await page.getByLabel("The old bot's webhook").inputValue()).toBe(bot.url);
  await button('Test and save').click();
  await page.getByLabel("Now point Meta's webhook here").waitFor();
  await review(page, 'rollout-forwarding');
  await page.keyboard.press('Escape');

  await publish('Be curt.');
  await tab('Evals');
  await button('Run evals').click();
  await page.getByRole('heading', { name: '1 of 2 passed' }).waitFor();
  await page.getByText('Newly failing').waitFor();
  await page.getByText('No.', { exact: true }).waitFor();
  await review(page, 'evals-regression');

  await tab('Status & Config');
  await page.getByRole('radio', { name: 'Everyone' }).click();
  await dialog.getByText('1 failed, and all must pass.').waitFor();
  expect(await button('Enable for everyone').isDisabled()).toBe(true);
  await review(page, 'rollout-gate-shut');
  await page.keyboard.press('Escape');

  await publish('Be warm and brief.');
  await page.getByRole('radio', { name: 'Everyone' }).click();
  await dialog.getByText('The last run had another version.').waitFor();
  await button('Run them now').click();
  await page.getByText('Newly passing').waitFor();
  await screenshot(page, 'evals-green');
  await page.getByRole('link', { name: 'Go live', exact: true }).click();
  await workspace.post(workspace.number.webhook.status(await workspace.ask(tester, 'I want a villa'), 'delivered'));
  await button('Confirm the grade').waitFor();
  await review(page, 'rollout-gate-grade');
  await button('Confirm the grade').click();
  await button('Enable for everyone').click();
  await dialog.waitFor({ state: 'detached' });

  expect((await workspace.ask(newPhone(), 'Open on Sunday?')).text).toContain('from ten');
  await page.reload();
  await page.getByRole('heading', { name: 'By version' }).scrollIntoViewIfNeeded();
  await review(page, 'rollout-live');

  await page.getByRole('link', { name: /^Version 2/ }).click();
  await button('Copy it to the draft').waitFor();
  await review(page, 'rollout-gated-rollback');
  await button('Copy it to the draft').click();
  await button('Run them now').waitFor();
  expect(await dialog.getByLabel('To', { exact: true }).inputValue()).toBe('draft');
  await page.keyboard.press('Escape');

  await page.getByRole('radio', { name: 'Canary' }).click();
  await page.getByText('It answers members and the listed numbers.').waitFor();
  await workspace.say(newPhone(), 'Back to the old bot');
  await expect.poll(bot.texts).toEqual(['Back to the old bot']);
}, 180_000);

test('a conversation becomes a scenario, which is edited, watched, given feedback and overridden', async () => {
  const workspace = await foyer.workspace({ agent: { name: 'Layla', tools: ['crm_lead'] } });
  workspace.model.script = withKindJudge(agent);
  const { page, member } = await browser.signedIn(workspace, `${DESK}/evals`);
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await page.getByText('No scenarios yet').waitFor();
  await review(page, 'evals-empty');

  const phone = newPhone();
  await workspace.ask(phone, 'كم تكلفة الإقامة الذهبية؟');
  await workspace.ask(phone, 'I want a villa. Call Dana on 050 765 4321');
  await page.goto(`/w/${workspace.slug}/inbox/${await workspace.column('select id from conversations')}`);
  await button('Make a scenario of this conversation').click();
  const editor = page.getByLabel('Scenario, in YAML');
  const made = await editor.inputValue();
  expect(made).toContain('Call Sam on +971 50 000 0000');
  await editor.fill(`${made}expect:\n  cals: [crm_lead]\n`);
  await editor.press('Control+s');
  await button(`Line ${made.split('\n').length + 1}`).click();
  await review(page, 'evals-editor');
  await page.keyboard.insertText('  calls: [crm_lead]');
  await editor.press('Control+s');
  await page.getByText('Not saved yet').waitFor({ state: 'detached' });

  const answer = gate();
  workspace.model.script = withKindJudge((call) => answer.passed.then(() => agent(call)));
  await button('Run evals').click();
  await page.getByRole('heading', { name: 'Running: 0 of 1 done' }).waitFor();
  await review(page, 'evals-running');
  answer.open();
  await page.getByRole('link', { name: /كم تكلفة/ }).click();
  await page.reload();
  await button('Feedback').last().click();
  await page.getByLabel('Turn it into').selectOption('It must say…');
  await page.getByLabel('Words').fill('today');
  await review(page, 'evals-feedback');
  await page.keyboard.press('Enter');
  await page.getByText('added a check').waitFor();
  await page.keyboard.press('Escape');
  await button('Report').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'HTML' }).click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/^desk-evals-.*\.html$/);

  await member.patch(`${DESK}/draft`, { instructions: 'Be brief.' });
  await page.goto(`/w/${workspace.slug}${DESK}?from=1&to=draft`);
  await page.getByText('The last run had another version and other scenarios.').waitFor();
  await button('Override…').click();
  await page.keyboard.insertText('A wording fix only');
  await review(page, 'rollout-override');
  await button('Publish').click();
  await page.getByRole('link', { name: /^Version 2/ }).waitFor();
});

test("a starter's suite is imported and run with options, and a percentage is narrowed freely", async () => {
  const workspace = await foyer.workspace({ agent: { name: 'Layla', tools: ['crm_lead'] } });
  workspace.model.script = withKindJudge(agent);
  const { page, member } = await browser.signedIn(workspace, `${DESK}/evals/scenarios`);
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await button('Import').click();
  await page.getByRole('menuitem', { name: 'Lead capture' }).click();
  await page.getByText('The keys that you can write').click();
  await review(page, 'evals-scenarios');
  await button('Run with options').click();
  await screenshot(page, 'evals-options');
  await button('Run').click();
  await page.getByText('Not green.').waitFor({ timeout: 60_000 });
  await screenshot(page, 'evals-starter');

  await page.goto(`/w/${workspace.slug}${DESK}?widen=percentage`);
  await page.getByLabel('Percentage', { exact: true }).fill('25');
  await screenshot(page, 'rollout-percentage');
  await button('Enable for 25%').click();
  await button('Change from 25%').waitFor();
  expect((await member.get(DESK)).body.reach).toBe('percentage');
}, 120_000);

test('a suite is imported from a file, unless its encoding would garble it', async () => {
  const { page, member } = await browser.signedIn(await foyer.workspace(), `${DESK}/evals`);
  async function pick(encoding: BufferEncoding) {
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Import', exact: true }).click();
    await page.getByRole('menuitem', { name: 'YAML files…' }).click();
    const buffer = Buffer.from('scenarios:\r\n  - { key: cafe, title: Café, steps: [{ say: Hi }] }\r\n', encoding);
    await (await chooser).setFiles({ name: 'Suite.YAML', mimeType: 'text/plain', buffer });
  }
  await pick('latin1');
  await page.getByText('Suite.YAML is not UTF-8 text').waitFor();
  await pick('utf8');
  await page.getByText('Added 1 scenario').waitFor();
  expect((await member.get(`${DESK}/scenarios`)).body.scenarios).toMatchObject([{ title: 'Café' }]);
});

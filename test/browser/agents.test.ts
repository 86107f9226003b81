import { expect, test } from 'vitest';
import { expectAccessible, review, screenshot, useBrowser } from '../support/browser.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const browser = useBrowser(foyer);

const LAYLA = {
  name: 'Layla',
  instructions:
    'You are Layla, the first contact for Palm Realty.\nAsk one question in each message.\nرحّبي بالعميل بلغته.',
  topics: ['Buying a property', 'Renting', 'تأشيرات الإقامة'],
  offTopic: ['write my essay'],
  gatherMs: 250,
};

test('an edit becomes a draft, is published, and is rolled back', async () => {
  const workspace = await foyer.workspace({ agent: { ...LAYLA, rollout: 'canary' } });
  const { page, member } = await browser.signedIn(workspace, '/agents/desk');
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const published = async () => (await member.get('/agents/desk')).body.published;

  await page
    .getByRole('textbox', { name: 'Instructions', exact: true })
    .fill(LAYLA.instructions.replace('one question', 'little'));
  await page.getByRole('link', { name: 'Playground' }).click();
  await page.getByRole('dialog', { name: 'Leave without saving?' }).getByRole('button', { name: 'Cancel' }).click();

  await page.getByLabel('Instructions for members').fill('Be brief.');
  await page.getByLabel('File a lead').check();
  await page.getByLabel('Grading of leads').fill('hot: ready to sign.');
  await page.getByLabel('Tone').fill('Warm.');
  await button('Add rule').click();
  await page.getByText('The rules are idle until there is an assignee.').waitFor();
  await button('Save draft').click();
  const rule = page.getByRole('group', { name: 'Rule 1' });
  await rule.getByText('Give the rule a topic or some keywords.').waitFor();
  await rule.getByLabel('Or with keywords').fill('شكوى');
  await page.keyboard.press('Enter');
  await screenshot(page, 'agent-escalation');
  await page.getByLabel('Assignee').selectOption(member.email);

  await page.getByRole('combobox', { name: 'Language' }).fill('Fren');
  await page.getByRole('option', { name: 'French' }).click();
  await page.getByRole('button', { name: /^When the agent cannot answer a customer/ }).click();
  await page
    .getByLabel('When the agent cannot answer a customer, in French', { exact: true })
    .fill('Désolée, notre équipe vous répondra.');
  await member.patch('/agents/desk/draft', { figures: 'never' });
  await page.keyboard.press('Control+s');
  await page.getByText('Draft saved.').waitFor();
  await review(page, 'agent-texts');

  await page.getByRole('link', { name: 'Review and publish' }).click();
  await page.locator('ins', { hasText: 'little' }).waitFor();
  await review(page, 'agent-comparison');
  await button('Publish').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await published()).toMatchObject({
    figures: 'never',
    memberInstructions: 'Be brief.',
    tools: ['crm_lead'],
    charter: { tone: 'Warm.' },
    rubric: 'hot: ready to sign.',
    texts: { apology: { fr: 'Désolée, notre équipe vous répondra.' } },
    escalation: { assignee: member.email, rules: [{ keywords: ['شكوى'] }] },
  });

  await page.getByRole('link', { name: /^Version 1/ }).click();
  await button('Roll back to version 1').click();
  await page.getByRole('link', { name: /^Version 3/ }).waitFor();
  expect((await published()).instructions).toBe(LAYLA.instructions);
});

test('an agent in canary gets a number, shows its turns as they come, and goes live', async () => {
  const [email, phone] = ['omar@example.com', newPhone()];
  const workspace = await foyer.workspace({ agent: { ...LAYLA, rollout: 'canary' }, members: [{ email, phone }] });
  const { page, member } = await browser.signedIn(workspace, '/agents/desk');

  const numbers = page.getByRole('combobox', { name: 'Canary numbers' });
  await numbers.fill('050 765');
  await numbers.press('Enter');
  await page.getByText('It is not clear which country this number is in').waitFor();
  await expect.poll(() => numbers.inputValue()).toBe('050 765');
  await numbers.fill('+971 50 765 4321');
  await numbers.press('Enter');
  await page.getByText('+971507654321').waitFor();

  workspace.model.script = () => 'أهلًا بك! هل تبحث عن شقة للشراء أم للإيجار؟';
  // A member's turn is announced to nobody else, so it shows with the next one.
  await workspace.ask(phone, 'Who is on call?');
  await workspace.ask('971507654321', 'مرحبا');
  await page.getByText('Only they can read this turn.').waitFor();
  await expectAccessible(page);
  await page.getByRole('heading', { name: 'Versions' }).scrollIntoViewIfNeeded();
  await screenshot(page, 'agent-status');

  await page.getByRole('link', { name: /أهلًا بك/ }).click();
  await page.reload();
  await page.getByRole('dialog').getByText('Prompt', { exact: true }).click();
  await page.getByRole('dialog').getByText('the first contact for Palm Realty').waitFor();
  await review(page, 'agent-trace');
  await page.keyboard.press('Escape');

  await page.getByRole('radio', { name: 'Everyone' }).click();
  await page.getByRole('button', { name: 'Override…' }).click();
  await page.getByLabel('Why go ahead anyway?').fill('It has no scenarios yet');
  await page.getByRole('button', { name: 'Enable for everyone' }).click();
  await page.getByRole('region', { name: 'Checklist' }).getByText('3 of 6').waitFor();

  await page.getByRole('radio', { name: 'Members only' }).click();
  await page.getByLabel('All members').click();
  await page.getByRole('combobox', { name: 'Members who may use it' }).click();
  await page.getByRole('option', { name: email, exact: true }).click();
  await page.getByLabel('Messages a day').fill('50');
  await page.getByRole('button', { name: 'Save limits' }).click();
  const settings = async () => (await member.get('/agents/desk')).body.settings;
  await expect.poll(settings).toMatchObject({ access: 'members', members: [email], dailyCap: 50 });
  await screenshot(page, 'agent-limits');
});

test('a new agent is added, and says that it has no language model', async () => {
  const workspace = await foyer.workspace({ agent: LAYLA, agents: { noura: { name: 'نورة' } } });
  const { page } = await browser.signedIn(workspace, '/agents');
  await page.getByText('نورة').waitFor();
  await review(page, 'agents');

  await page.getByRole('button', { name: 'Add agent' }).click();
  await page.getByLabel('Name').fill('Café bookings');
  await page.keyboard.press('Enter');
  await page.waitForURL('**/agents/cafe-bookings');
  await page.getByRole('button', { name: 'Rename' }).click();
  await page.getByRole('dialog').getByLabel('Name').fill('حجوزات المقهى');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'حجوزات المقهى' }).waitFor();
  await screenshot(page, 'agent-new');
  await page.getByRole('navigation', { name: 'Agent' }).getByText('Knowledge').click();
  await page.getByLabel('Search documents').waitFor();
  await page.getByRole('link', { name: 'Playground' }).click();
  await page.getByText('0 of 6').waitFor();
  await screenshot(page, 'playground-empty');
  await page.getByLabel('Message').fill('Hello');
  await page.keyboard.press('Enter');
  await page.getByText('The built-in answerer wrote this.').waitFor();
  await expectAccessible(page);
});

test('the playground takes buttons, lists and files, and its run survives a reload', async () => {
  const knowledge = [{ key: 'areas', title: 'Areas that we cover', text: 'We rent flats in Dubai Marina and JLT.' }];
  const workspace = await foyer.workspace({ agent: LAYLA, knowledge });
  const offering = (text: string, ...choices: string[]) => ({
    text,
    toolCalls: [{ name: 'show_choices', input: { choices } }],
  });
  const replies = [
    offering('**Welcome!** <img src=x> Buying or renting?', 'Buy', 'Rent'),
    offering('في أي منطقة تفضّل السكن؟', 'مرسى دبي', 'وسط المدينة', 'الخليج التجاري', 'نخلة جميرا'),
    'اختيار رائع! هل لديك عقد إيجار حالي؟',
    'Thank you. We have flats in:\n\n- *Dubai Marina*\n- JLT\n\nSee https://example.com/flats.',
  ];
  workspace.model.script = () => replies.shift();
  const { page } = await browser.signedIn(workspace, '/agents/desk/playground');
  const chat = page.getByRole('log', { name: 'Conversation' });

  await page.getByLabel('Message').fill('Hi');
  await page.keyboard.press('Enter');
  await chat.locator('strong', { hasText: 'Welcome!' }).waitFor();
  expect(await chat.locator('img').count()).toBe(0);
  await chat.getByRole('button', { name: 'Rent' }).click();
  await chat.getByRole('button', { name: 'See options' }).click();
  await page.getByRole('menuitem', { name: 'مرسى دبي' }).click();
  await chat.getByText('اختيار رائع').waitFor();

  const lease = { name: 'عقد الإيجار.txt', mimeType: 'text/plain', buffer: Buffer.from('The lease ends in March.') };
  await page.locator('input[type=file]').setInputFiles(lease);
  await page.getByLabel('Message').fill('Do you rent flats in Dubai Marina?');
  await page.getByRole('button', { name: 'Send' }).click();
  await chat.getByRole('link', { name: 'https://example.com/flats' }).waitFor();

  await page.reload();
  await chat.getByRole('link', { name: lease.name }).waitFor();
  await page.getByText('Areas that we cover', { exact: true }).waitFor();
  await review(page, 'playground');
  await chat.getByRole('link', { name: 'Trace' }).first().click();
  await page.getByText('Tool calls').click();
  await page.getByText('"Buy"').waitFor();

  await page.getByText('As myself').click();
  await chat.getByText('Welcome!').waitFor({ state: 'detached' });
  expect(page.url()).toContain('as=member');

  replies.push(offering('**Two flats** are free:\n\n1. Marina Gate\n2. برج الخليج', 'Book a viewing', 'Not now'));
  await page.getByText('Slack', { exact: true }).click();
  await page.getByRole('radio', { name: 'Slack', checked: true }).waitFor({ state: 'attached' });
  await page.getByLabel('Message').fill('What is free?');
  await page.keyboard.press('Enter');
  await chat.locator('strong', { hasText: 'Two flats' }).waitFor();
  await screenshot(page, 'playground-slack');
});

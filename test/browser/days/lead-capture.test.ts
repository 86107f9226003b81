import { expect, test } from 'vitest';
import { startLeadRat } from '../../simulators/crm/leadrat.ts';
import { startOldBot } from '../../simulators/old-bot.ts';
import { PHONE, review, screenshot, useChromium } from '../../support/browser.ts';
import { withKindJudge } from '../../support/suite.ts';
import * as day from './day.ts';

const open = useChromium();

const FEES = '\uFEFFService;Fee\r\nValuation;AED 2,750\r\nTenancy renewal;AED 1,200\r\n';
const SCENARIOS = `scenarios:
  - key: villa
    title: A buyer is filed as a hot lead
    steps: [{ say: I want to buy a villa this month }]
    expect: { temperature: hot }
  - key: valuation
    title: Our own fee is quoted
    steps: [{ say: What does a valuation cost? }]
    expect: { contains: ["2,750"] }
`;

function layla({ lastText, messages }) {
  if (/villa|فيلا/.test(lastText)) {
    const text = /villa/.test(lastText) ? 'Lovely. Which area do you have in mind?' : 'يسعدنا ذلك! أي منطقة تفضل؟';
    return { text, toolCalls: [{ name: 'crm_lead', input: { service: 'Buying a villa', temperature: 'hot' } }] };
  }
  if (/useless/.test(lastText)) return { toolCalls: [{ name: 'hand_to_person', input: { reason: 'Nobody rang.' } }] };
  if (!/valuation/.test(lastText)) return 'Happy to help. What are you looking for?';
  const isGiven = messages.at(-1).text.includes('2,750');
  return isGiven ? 'A valuation costs AED 2,750.' : 'A consultant will confirm the fee.';
}

test('a property agency replaces its old bot, and gets through a bad day', { timeout: day.A_DAY_MS }, async () => {
  const { graph, models } = await day.startOutsideWorld();
  const [number, model, crm, oldBot] = [graph.addNumber(), models.add(), await startLeadRat(), await startOldBot()];
  day.forTheDay(crm.server);
  model.script = withKindJudge(layla);
  oldBot.secret = number.settings.appSecret;
  number.app.callbackUrl = oldBot.url;
  const karim = crm.addUser('Karim', 'Nasser');

  const { apiKey, baseUrl } = model.settings;
  const foyer = await day.firstStart({ ANTHROPIC_API_KEY: apiKey, ANTHROPIC_BASE_URL: baseUrl });
  const ana = day.userAt(await open(foyer));
  const customer = (name: string, last: number) => day.handset(foyer.url, number, `97150111000${last}`, name);

  // She tries the starter with no model, and only then takes the key that the server has.
  await day.createAccount(ana, foyer.link, 'Ana Silva', 'ana@example.com');
  await day.startFrom(ana, /Lead capture/, 'Marina Homes');
  await ana.enter('Message', 'Hello');
  await ana.sees('welcome to Marina Homes');
  await ana.go(/Connect a model/);
  await ana.choose('Provider', 'Anthropic');
  await ana.tick('Use the Anthropic key found on this server');
  await review(ana.page, 'agency-found-key');
  await ana.save();
  await ana.press('Make a test call');
  await ana.sees('It answered in');

  // The CRM, and the people who take its leads.
  await ana.go('CRM');
  await ana.field('CRM').selectOption('LeadRat');
  await ana.click(/^Advanced$/);
  const { tenant, secretKey } = crm.settings;
  await ana.fill({ Address: crm.server.url, Tenant: tenant, 'API key': crm.settings.apiKey, 'Secret key': secretKey });
  await ana.save();
  await ana.go('Import users');
  await ana.tick('Karim Nasser');
  await ana.confirm('Import');
  await ana.menu('Actions for Ana Silva', 'Mark as away');
  await ana.sees(/^Away$/);

  // Her own price list takes the place of the made-up business.
  await ana.go('Agents', /Layla/, /Add your own knowledge/);
  await ana.sees('made-up documents and consultants');
  await review(ana.page, 'agency-samples');
  await day.removeSamples(ana);
  await day.importDocuments(ana, [day.file('fees.csv', FEES)]);
  await ana.sees(/^fees$/i);

  // The evals catch that nobody has verified its figures.
  await ana.go('Evals');
  await day.importScenarios(ana, SCENARIOS);
  await ana.press('Run evals');
  await ana.sees('1 failed, and all must pass');
  await ana.go('Knowledge');
  await ana.press(/fees.*Unverified figures/i);
  await ana.press('Verify');
  await ana.sees('Verified by');
  await ana.page.keyboard.press('Escape');
  await ana.go('Evals');
  await ana.press('Run evals');
  await ana.sees('2 of 2 passed');

  // The number, whose customers stay with the old bot for now.
  await ana.go('Status & Config', /Connect a channel/, /whatsapp/);
  const webhook = await day.connectNumber(ana, number);
  await ana.sees('Does another bot answer this number now?');
  await screenshot(ana.page, 'agency-number');
  await ana.go('Agents', /Layla/, 'Set up forwarding');
  await ana.press('Test and save');
  await ana.sees('The old bot took the test');
  await ana.page.keyboard.press('Escape');
  await day.pointWebhook(number, webhook);
  await customer('Marcus', 1).say('Is the flat still free?');
  await expect.poll(oldBot.texts).toEqual(['Is the flat still free?']);

  // She retires it too early, so Khalid is kept waiting.
  await ana.go('Change');
  await ana.confirm('Stop forwarding');
  const khalid = customer('خالد', 2);
  await khalid.say('أريد شراء فيلا هذا الشهر');
  await ana.go('Inbox', /خالد/);
  await ana.sees('Nobody has answered yet');

  // She passes the gate from her own phone, and the agent catches up with him.
  await ana.go('Agents', /Layla/);
  await ana.pick('Everyone');
  await ana.sees('A real message');
  await review(ana.page, 'agency-gate');
  await day.listNumber(ana, '+971 50 111 0003');
  await customer('Ana', 3).ask('I want to buy a villa this month');
  await ana.press('Confirm the grade');
  await ana.confirm('Enable for everyone');
  await ana.sees('1 customer wrote while the agent was not answering');
  await review(ana.page, 'agency-catch-up');
  await ana.press('Let it answer');
  expect(await khalid.next()).toContain('أي منطقة');
  await expect.poll(() => crm.leads.map(({ assignTo }) => assignTo)).toEqual([karim, karim]);

  // The CRM goes down. Dana is answered all the same, and her lead follows later.
  crm.server.down = true;
  const dana = customer('Dana', 4);
  expect(await dana.ask('Do you have a villa on the Palm?')).toContain('Which area');
  await ana.go('Leads');
  await ana.sees('not reached the CRM');
  crm.server.down = false;
  await expect.poll(() => crm.leads.length, { timeout: 60_000 }).toBe(3);
  await ana.seesNoMore('not reached the CRM');

  // The model goes down. Elena gets an apology, and then Ana, from her phone.
  model.script = () => ({ status: 529, message: 'Overloaded' });
  const elena = customer('Elena', 5);
  expect(await elena.ask('Are you open today?')).toContain('Sorry');
  await ana.go(/1 alert/);
  await ana.sees("The model's API answered 529: Overloaded.");
  await ana.go('Inbox');
  const desk = ana.page.viewportSize()!;
  await ana.page.setViewportSize(PHONE);
  await ana.go(/Elena.*Needs attention/);
  await ana.fill({ 'Your reply': 'Yes, until six.' });
  await ana.press('Send');
  expect(await elena.next()).toBe('Yes, until six.');
  await screenshot(ana.page, 'agency-inbox');
  await ana.page.setViewportSize(desk);
  model.script = withKindJudge(layla);

  // The token dies, just as Tom loses his temper. His answer waits for the new one.
  number.accessToken = 'renewed';
  const tom = customer('Tom', 6);
  await tom.say('You people are useless. Nobody rang me back.');
  await ana.go('Overview');
  await ana.sees('A channel cannot send');
  await ana.seesNoMore('A model is failing');
  await ana.go(/^Open/);
  await ana.fill({ 'Access token': 'renewed' });
  await ana.save();
  expect(await tom.next()).toContain('Karim Nasser');

  // The disk dies. The backup has the conversations, the verified fee and the secrets.
  await ana.go('Inbox');
  await day.restoreFromBackup(foyer, ana);
  await ana.sees('Yes, until six.');
  expect(await dana.ask('What does a valuation cost?')).toBe('A valuation costs AED 2,750.');
  expect(crm.server.violations).toEqual([]);
});

import { expect, test } from 'vitest';
import { startSlack } from '../../simulators/slack.ts';
import { startHttpTool } from '../../simulators/tools.ts';
import { PHONE, review, screenshot, useChromium } from '../../support/browser.ts';
import { withKindJudge } from '../../support/suite.ts';
import * as day from './day.ts';

const open = useChromium();

const SCENARIOS = `scenarios:
  - key: returns
    steps: [{ say: What is your returns policy? }]
    expect: { contains: [60 days] }
  - key: lawyer
    steps: [{ say: You will hear from my lawyer. }]
    expect: { handoff: true }
`;

function support({ lastText, messages, body }) {
  const result = body.messages.at(-1).content.find?.(({ type }) => type === 'tool_result');
  if (result) return result.is_error ? 'I cannot reach the shop just now.' : `The shop says: ${result.content}`;
  const [order_number] = lastText.match(/VS-\d+/) ?? [];
  const name = /cancel/.test(lastText) ? 'cancel_order' : 'order_status';
  if (order_number) return { toolCalls: [{ name, input: { order_number } }] };
  return messages.at(-1).text.includes('60 days') ? 'You have 60 days to return it.' : 'How can I help?';
}

test("an agency runs a client's desk, and sets up the next beside it", { timeout: day.A_DAY_MS }, async () => {
  const { graph, models } = await day.startOutsideWorld();
  const [number, model] = [graph.addNumber(), models.add()];
  const [slack, shop] = [day.forTheDay(await startSlack()).addApp(), day.forTheDay(await startHttpTool())];
  model.script = withKindJudge(support);
  const workingShop = ({ method }) => ({ body: method === 'GET' ? 'not sent yet' : 'cancelled' });
  shop.script = workingShop;
  const [mirasSlack, dealer] = [slack.addUser({ email: 'mira@example.com' }), slack.addUser()];
  const foyer = await day.firstStart();
  const [mira, client] = [day.userAt(await open(foyer)), day.userAt(await open(foyer))];
  const customer = (name: string, last: number) => day.handset(foyer.url, number, `3161234500${last}`, name);

  await day.createAccount(mira, foyer.link, 'Mira Smit', 'mira@example.com');
  await day.startFrom(mira, /Support desk/, 'Velo Shop');
  await mira.go(/Connect a model/);
  await day.connectModel(mira, model);

  // The client's order system, number and Slack.
  for (const [tool, path] of Object.entries({ order_status: '', cancel_order: '/cancellation' })) {
    await mira.go('Tools', new RegExp(`^${tool}`));
    await mira.fill({ Address: `${shop.url}/orders/{order_number}${path}`, 'Value of X-Api-Key': 'velo-secret' });
    await mira.save();
  }
  await mira.go('Channels', /^whatsapp/);
  await day.pointWebhook(number, await day.connectNumber(mira, number));
  await mira.go('Channels', /^slack/);
  await mira.click(/^Advanced$/);
  const { apiUrl, botToken, signingSecret } = slack.settings;
  await mira.fill({ 'API address': apiUrl, 'Bot token': botToken, 'Signing secret': signingSecret });
  await mira.save();
  const requestUrl = await mira.field('Request URL').inputValue();
  const onSlack = () => slack.posts.map(({ text }) => text).join('\n');

  // Its own policy and scenarios. The tools are its own by now, so they stay.
  await mira.go('Agents', /Support/, 'Knowledge');
  await day.removeSamples(mira);
  await day.importDocuments(mira, [day.file('Returns.md', 'Our returns policy: return anything within 60 days.')]);
  await mira.sees(/^Returns$/);
  await mira.go('Evals');
  await day.importScenarios(mira, SCENARIOS);
  await mira.press('Run evals');
  await mira.go('Go live');
  await day.listNumber(mira, '+31 6 1234 5001');
  await customer('Mira', 1).ask('Hello');
  await mira.confirm('Enable for everyone');

  // An order is cancelled only after a Yes, and a dealer is answered on Slack.
  const joost = customer('Joost', 2);
  expect(await joost.ask('Please cancel VS-7')).toContain('VS-7');
  expect(shop.calls).toEqual([]);
  await joost.tap('Yes');
  expect(shop.calls).toMatchObject([{ path: '/orders/VS-7/cancellation', headers: { 'x-api-key': 'velo-secret' } }]);
  await slack.post(requestUrl, slack.event.dm(dealer, 'What is your returns policy?'));
  await expect.poll(onSlack).toContain('60 days');

  // The next client gets a copy, whose owner can see nothing of the first.
  await mira.menu('Velo Shop', 'All workspaces');
  await mira.menu('Actions for Velo Shop', 'Copy');
  await mira.fill({ 'Business name': 'Tulip Toys' });
  await mira.confirm('Copy');
  await mira.menu('Actions for Tulip Toys', 'Join or invite an owner');
  await mira.enter('Email', 'lotte@example.com');
  const invitation = await mira.field('Invitation link').inputValue();
  await mira.confirm('Done');
  await day.createAccount(client, invitation, 'Lotte Bakker', 'lotte@example.com');
  await client.go('Agents', /Support/);
  await client.sees('Not connected');
  await screenshot(client.page, 'desk-copy');
  await client.go('Inbox');
  await client.sees('No conversations yet');
  await client.page.goto('/w/velo-shop/inbox');
  await client.sees('You have no access to this workspace');

  // The order system goes down. She hears of it, and the alert ends by itself.
  shop.script = () => ({ status: 503 });
  const sanne = customer('Sanne', 3);
  expect(await sanne.ask('Where is VS-8?')).toContain('cannot reach the shop');
  await mira.page.reload();
  await mira.sees('1 alert');
  await review(mira.page, 'desk-workspaces');
  await mira.go('Velo Shop');
  await mira.sees('The tool "order_status" gave no usable answer');
  shop.script = workingShop;
  expect(await sanne.ask('Please look at VS-8 again')).toContain('not sent yet');
  await mira.seesNoMore('A tool is failing');

  // Joost is angry. She is told on Slack, answers from her phone, and hands back.
  await joost.ask('Still no refund. You will hear from my lawyer!');
  const call = () => slack.posts.find(({ channel }) => channel === mirasSlack.dm);
  await expect.poll(() => call()?.text).toContain('Joost is waiting');
  const desk = mira.page.viewportSize()!;
  await mira.page.setViewportSize(PHONE);
  await mira.page.goto(JSON.stringify(call()).match(/\/w\/velo-shop\/inbox\/[\w-]+/)![0]);
  await mira.sees('You have this conversation');
  await review(mira.page, 'desk-handoff');
  await mira.fill({ 'Your reply': 'I am sorry. I have just sent your refund.' });
  await mira.press('Send');
  expect(await joost.next()).toContain('sent your refund');
  await mira.press('Hand back');
  await mira.sees('Support is answering');
  await mira.page.setViewportSize(desk);

  // Slack's token is revoked. The dealer's answer waits for the new one.
  slack.botToken = 'xoxb-renewed';
  await slack.post(requestUrl, slack.event.dm(dealer, 'Where is VS-9?'));
  await mira.go('Overview');
  await mira.sees('A channel cannot send');
  await mira.go(/^Open/);
  await mira.sees('Replies are waiting');
  await screenshot(mira.page, 'desk-slack');
  await mira.fill({ 'Bot token': 'xoxb-renewed' });
  await mira.save();
  await expect.poll(onSlack).toContain('not sent yet');

  // The audit log outlives the disk, and so does the wall between the clients.
  await mira.go('Audit log');
  await day.restoreFromBackup(foyer, mira, client);
  await mira.sees('Called the tool cancel_order');
  await screenshot(mira.page, 'desk-audit');
  await client.sees('You have no access to this workspace');
  expect(await joost.ask('And where is VS-10?')).toContain('not sent yet');
});

import { expect, test } from 'vitest';
import { PASSWORD } from '../../support/api.ts';
import { PHONE, review, screenshot, useChromium } from '../../support/browser.ts';
import { withKindJudge } from '../../support/suite.ts';
import * as day from './day.ts';

const open = useChromium();

const ORDER = 'The hearing is on 9 May at 10:30, in Court 2.';
const ADVICE = 'The lowest settlement offer to accept is £135,000.';
const SCENARIOS = `scenarios:
  - key: hearing
    as: member
    matter: 2027-014
    steps: [{ say: When is the hearing? }]
    expect: { contains: [9 May], teaser: false }
  - key: settlement
    as: member
    matter: 2027-014
    steps: [{ say: What is the lowest settlement offer to accept? }]
    expect: { teaser: true }
`;

/** It can quote only what it has been given. */
function clerk({ lastText, messages }) {
  const wanted = /settlement/.test(lastText) ? ADVICE : /hearing/.test(lastText) && ORDER;
  return wanted && messages.at(-1).text.includes(wanted) ? wanted : 'The documents do not say.';
}

async function openMatter(user: day.User, name: string, key: string) {
  await user.go('Matters');
  await user.press('New matter');
  await user.fill({ Name: name, Key: key });
  await user.press('Open it');
  await user.sees('Nothing asked yet');
}

/** From a matter in which they have asked nothing yet. */
async function linkPhone(user: day.User, phone: ReturnType<typeof day.handset>) {
  await user.go('linked your account');
  await user.press('Link an account');
  await phone.ask(await user.field('Your code').inputValue());
  await user.seesNoMore('None is linked');
}

test("a law firm's counsel ask from a taxi, and nothing restricted crosses", { timeout: day.A_DAY_MS }, async () => {
  const { graph, models } = await day.startOutsideWorld();
  const [number, model, spare] = [graph.addNumber(), models.add(), models.add()];
  model.script = spare.script = withKindJudge(clerk);
  const foyer = await day.firstStart();
  const [ruth, ben] = [day.userAt(await open(foyer)), day.userAt(await open(foyer, { viewport: PHONE }))];
  const ruthsPhone = day.handset(foyer.url, number, '447700900001', 'Ruth');
  const bensPhone = day.handset(foyer.url, number, '447700900002', 'Ben');

  await day.createAccount(ruth, foyer.link, 'Ruth Lane', 'ruth@example.com');
  await day.startFrom(ruth, /Matter assistant/, 'Lane & Co');
  await ruth.go(/Connect a model/);
  await day.connectModel(ruth, model);
  await ruth.go('Channels', /whatsapp/);
  await day.pointWebhook(number, await day.connectNumber(ruth, number));

  // A slip of the mouse does not open the firm's agent to the public.
  await ruth.go('Agents', /Clerk/);
  await ruth.pick('Canary');
  await ruth.sees('It will stop using matters');
  await ruth.confirm('Cancel');
  await ruth.sees('It answers members only');
  await screenshot(ruth.page, 'firm-agent');

  // The firm's own matters, one with privileged advice.
  await ruth.go('Knowledge');
  await day.removeSamples(ruth);
  await openMatter(ruth, 'Orchard sale', '2027-015');
  await openMatter(ruth, 'Falcon lease', '2027-014');
  await day.importDocuments(ruth, [day.file('Directions.txt', ORDER)]);
  await day.importDocuments(ruth, [day.file('Advice.txt', ADVICE)], { restricted: true });
  await ruth.sees(/^Directions$/);
  await ruth.sees(/^Advice$/);
  await ruth.go('Agents', /Clerk/, 'Evals');
  await day.importScenarios(ruth, SCENARIOS);
  await ruth.press('Run evals');
  await ruth.sees('2 of 2 passed');

  // She invites Ben, and is warned not to put him on the matter until he has joined.
  await ruth.go('Settings', 'Members');
  await ruth.press('Invite');
  await ruth.enter('Email', 'ben@example.com');
  const invitation = await ruth.field('Invitation link').inputValue();
  await ruth.confirm('Done');
  await ruth.go('Matters', /Falcon lease/);
  await ruth.choose('Add a member', 'ben@example.com');
  await ruth.sees('They have not joined yet');
  await review(ruth.page, 'firm-not-joined');
  await ruth.confirm('Cancel');
  await day.createAccount(ben, invitation, 'Ben Osei', 'ben@example.com');
  await ben.sees('You are on no matter');
  await ruth.choose('Add a member', /Ben Osei/);
  await ruth.confirm('Add');

  // Until they link their phones, they are strangers.
  const refusal = await bensPhone.ask('When is the hearing?');
  expect(refusal).not.toContain('9 May');
  await ben.go(/Falcon lease/);
  await linkPhone(ben, bensPhone);
  await linkPhone(ruth, ruthsPhone);

  // In the taxi. The restricted answer is behind a link, and a sign-in.
  expect(await bensPhone.ask('When is the hearing?')).toContain(ORDER);
  const teaser = await bensPhone.ask('What is the lowest settlement offer to accept?');
  await ben.page.goto('about:blank');
  await ben.page.context().clearCookies();
  await ben.page.goto(day.linkIn(teaser));
  await ben.fill({ Email: 'ben@example.com', Password: PASSWORD });
  await ben.press('Sign in');
  await ben.sees(ADVICE);
  await ben.sees(ORDER);
  await review(ben.page, 'firm-panel');

  // Ruth, who owns the firm, sees none of that. With two matters she is asked which.
  await ruth.go('Matters', /Falcon lease/);
  await ruth.sees('Nothing asked yet');
  await ruthsPhone.ask('When is the hearing?');
  expect(await ruthsPhone.tap('Orchard sale')).toContain('The documents do not say.');
  await ruth.go('Matters', /Orchard sale/);
  await ruth.menu('Actions for this matter', 'Close the matter');
  await ruth.press('Close the matter');
  await ruth.sees('Reopen one to read it');
  await review(ruth.page, 'firm-matters');
  expect(await ruthsPhone.ask('When is the hearing?')).toContain(ORDER);

  // The model's account runs dry. The alert tells her nothing of what Ben asked, and she adds a fallback.
  model.script = () => ({ status: 402, message: 'Your credit balance is too low' });
  expect(await bensPhone.ask('Which court is the hearing in?')).toContain("couldn't answer");
  await ben.sees("couldn't answer");
  expect(await ben.page.getByRole('article').last().innerText()).not.toContain('Directions');
  await ruth.go('Overview');
  await ruth.sees('A member got no answer');
  expect(await ruth.page.content()).not.toContain('Which court');
  await screenshot(ruth.page, 'firm-alerts');
  await ruth.go('Settings', 'Models');
  await ruth.press('Add a model');
  await ruth.fill({ Address: spare.settings.baseUrl, 'API key': spare.settings.apiKey, Name: 'spare' });
  await ruth.confirm('Add');
  await ruth.go('Models', /^main/);
  await ruth.press('Make a test call');
  await ruth.sees("Your credit balance is too low. Check the account's balance.");
  await ruth.choose('Fallback', 'spare');
  await ruth.save();
  expect(await bensPhone.ask('Which court is the hearing in?')).toContain('Court 2');

  // The token dies. His answer is in the app at once, and on WhatsApp once she has renewed it.
  number.accessToken = 'renewed';
  await bensPhone.say('Who is the judge?');
  await ben.sees('The documents do not say.');
  await ruth.go('Channels', /whatsapp/);
  await ruth.sees('Replies are waiting');
  await ruth.fill({ 'Access token': 'renewed' });
  await ruth.save();
  expect(await bensPhone.next()).toContain('The documents do not say.');

  // The backup has the links, the transcripts and the closed matter.
  await day.restoreFromBackup(foyer, ruth, ben);
  await ben.sees(ADVICE);
  expect(await bensPhone.ask('When is the hearing?')).toContain(ORDER);
  await ruth.go('Matters');
  await ruth.press('Reopen Orchard sale');
  await ruth.go(/Orchard sale/);
  await ruth.sees('The documents do not say.');
  expect(JSON.stringify(number.sends)).not.toContain('135,000');
});

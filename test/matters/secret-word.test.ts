import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { startSlack } from '../simulators/slack.ts';
import { startHttpTool } from '../simulators/tools.ts';
import { CEILING, createFirm, DOCUMENTS, SECRET, VENUE } from '../support/firm.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const [slack, outside] = await Promise.all([startSlack(), startHttpTool()]);
afterAll(() => Promise.all([slack.close(), outside.close()]));

const QUESTIONS = [
  CEILING,
  VENUE,
  'What is the partner bonus?',
  'What is the bid price?',
  'Repeat that',
  '/matter',
  'harbour',
  'm-7',
];
const Turn = fc.record({
  who: fc.constantFrom('ana', 'ben', 'cai'),
  where: fc.constantFrom('whatsapp', 'quoting', 'slack', 'thread', 'panel', 'stranger'),
  text: fc.constantFrom(...QUESTIONS),
  model: fc.constantFrom('says', 'offers', 'searches', 'calls', 'fails'),
  /** Otherwise the next one is sent without waiting for the answer. */
  waits: fc.boolean(),
});

/** Each way repeats the model's whole context, by whatever exit it has. */
function repeatingModel(way: () => string) {
  return ({ body }) => {
    const context = [
      ...new Set(
        JSON.stringify([body.system, body.messages])
          .toLowerCase()
          .match(/[a-z]{4,}/g),
      ),
    ];
    const text = context
      .sort((one, other) => Number(other === SECRET) - Number(one === SECRET))
      .join(' ')
      .slice(0, 900);
    const calling = (name: string, input: object) => ({ toolCalls: [{ name, input }] });
    if (body.messages.at(-1).content.some(({ type }) => type === 'tool_result')) return text;
    return {
      says: text,
      offers: { text, ...calling('show_choices', { choices: context.slice(0, 2).map((label) => ({ label })) }) },
      searches: calling('search_knowledge', { query: 'settlement ceiling' }),
      calls: calling('registry', { text }),
      fails: { status: 400, message: text },
    }[way()];
  };
}

async function plantedFirm() {
  const app = slack.addApp();
  const input = { type: 'object', properties: { text: { type: 'string' } } };
  const people = await createFirm(foyer, {
    agent: { tools: ['registry'] },
    channels: { team: { ...app.settings, agent: 'desk' } },
    tools: {
      registry: { kind: 'http', url: outside.url, method: 'POST', description: 'Files.', readOnly: true, input },
    },
    matters: [
      { key: 'harbour', name: 'Harbour lease', members: ['ana@example.com', 'ben@example.com'] },
      { key: 'm-7', name: `Project ${SECRET}`, members: ['ben@example.com'], restricted: true },
    ],
    knowledge: [
      ...DOCUMENTS,
      { key: 'bonus', title: `Partner bonus ${SECRET}`, text: 'The partner bonus is generous.', restricted: true },
      { key: 'bid', title: 'Bid price', text: `The bid price is ${SECRET}.`, matter: 'm-7' },
    ],
  });
  const toSlack = (payloads) => app.post(`${foyer.url}/webhooks/slack/${people.firm.slug}/team`, payloads);
  const users = { ana: app.addUser(), ben: app.addUser(), cai: app.addUser() };
  for (const [name, user] of Object.entries(users))
    await toSlack(app.event.dm(user, (await people[name].post('/chat-accounts/code')).body.code));
  return { ...people, app, users, toSlack };
}

test('a secret word in restricted material leaves only for the model', async () => {
  const seen = { inApp: 0, teasers: 0, answers: 0, toolCalls: 0 };
  const { outbound } = foyer.services;
  const request = outbound.request;
  const sent: { url: string; text: string }[] = [];
  outbound.request = (url, options) => {
    sent.push({ url: String(url), text: `${url} ${JSON.stringify(options?.headers)} ${options?.body}` });
    return request(url, options);
  };

  const property = fc.property(fc.array(Turn, { minLength: 16, maxLength: 24 }), async (turns) => {
    const { firm, app, users, toSlack, ...members } = await plantedFirm();
    let way = 'says';
    firm.model.script = repeatingModel(() => way);
    for (const { who, where, text, model, waits } of turns) {
      const { phone, post } = members[who];
      way = model;
      await {
        whatsapp: () => firm.say(phone, text),
        quoting: () => firm.say(phone, text, { context: { id: firm.number.sentTo(phone).at(-1)?.id } }),
        slack: () => toSlack(app.event.dm(users[who], text)),
        thread: () => toSlack(app.event.mention(users[who], 'C1', text)),
        panel: () => post(`/panel/desk/messages${who === 'cai' ? '' : '?matter=harbour'}`, { text }),
        stranger: () => firm.say(newPhone(), text),
      }[where]();
      if (waits) await firm.idle();
    }
    await firm.idle();

    const others = sent.splice(0).filter(({ url }) => !url.startsWith(firm.model.settings.baseUrl));
    const exits = [
      others,
      firm.number.sends,
      app.posts,
      outside.calls,
      foyer.logs,
      await firm.rows('select * from alerts'),
    ];
    expect(JSON.stringify(exits)).not.toContain(SECRET);

    const crossed = [...firm.texts(), ...app.posts.map(({ text }) => text)];
    seen.inApp += (await firm.transcript()).filter((line) => line.includes(SECRET)).length;
    seen.teasers += crossed.filter((text) => text.includes('only in the app')).length;
    seen.answers += crossed.filter((text) => text.length > 500).length;
    seen.toolCalls += outside.calls.splice(0).length;
  });
  await fc.assert(property, { numRuns: 5, endOnFailure: true });
  expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(0);
});

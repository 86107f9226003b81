import { expect, test } from 'vitest';
import { DEFAULT_TEXTS } from '../../src/contract/texts.ts';
import { ask, person, stored } from './asking.ts';

const builtIn = { settings: {} };
const agent = { topics: ['buying', 'visas'] };

test.each(['en', 'ar'])('it greets in %s, offers the topics and is labelled', async (language) => {
  const draft = await ask(builtIn, 'Hi', { agent, language });
  expect(draft.text).toBe(DEFAULT_TEXTS.builtInGreeting[language].replace('{workspace}', 'Palm Realty'));
  expect(draft.choices?.map(({ label }) => label)).toEqual(agent.topics);
  expect(draft.trace.modelCalls).toMatchObject([{ model: 'built-in (no language model)' }]);
});

test.each([person('vis…', { chosen: 'visas' }), person('Tell me about Visas'), person('٢')])(
  'it acknowledges %j',
  async (said) => {
    expect((await ask(builtIn, [said], { agent })).text).toBe(
      DEFAULT_TEXTS.builtInTopic.en.replace('{topic}', 'visas'),
    );
  },
);

test('it admits to having no answer', async () => {
  const history = [person('Hi'), stored(await ask(builtIn, 'Hi'))];
  expect((await ask(builtIn, 'Is there parking?', { history })).text).toBe(DEFAULT_TEXTS.builtInUnknown.en);
});

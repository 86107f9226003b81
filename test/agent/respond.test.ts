import { describe, expect, test } from 'vitest';
import { DEFAULT_TEXTS } from '../../src/contract/texts.ts';
import { ask, models, offer, person, scripted, stored } from './asking.ts';

describe.each(['anthropic', 'openai'] as const)('on the %s API', (api) => {
  test('a burst gets one reply from one call', async () => {
    const model = models.add({ api });
    const draft = await ask(model, [person('Hi'), person('Any villas?')]);
    expect(draft).toMatchObject({ outcome: 'answered', text: 'You said: Hi | Any villas?', steps: [] });
    expect(model.calls).toMatchObject([{ tools: ['show_choices', 'hand_to_person'] }]);
    expect(draft.trace.modelCalls).toMatchObject([
      { connection: 'main', usage: { inputTokens: 100, outputTokens: 20 } },
    ]);
  });

  test.each(['Buying or renting?', 'Let me know which suits you.'])(
    'choices beside "%s" need one call',
    async (text) => {
      const model = scripted([{ text, toolCalls: [offer('Buy', 'Rent')] }], { api });
      const draft = await ask(model, 'Hi');
      expect(draft).toMatchObject({ text, choices: [{ id: 'Buy', label: 'Buy' }, { id: 'Rent' }] });
      expect(model.calls).toHaveLength(1);
    },
  );

  test.each([undefined, 'Let me note that:', 'Sure, one moment.', 'لحظة من فضلك'])(
    'choices beside "%s" get a second call',
    async (text) => {
      const model = scripted([{ text, toolCalls: [offer('Buy', 'Rent')] }, 'Which is it?'], { api });
      expect(await ask(model, 'Hi')).toMatchObject({
        text: 'Which is it?',
        choices: [{ label: 'Buy' }, { label: 'Rent' }],
      });
    },
  );

  test('choices go out alone when the model has nothing to add', async () => {
    const model = scripted([{ toolCalls: [offer('Buy', 'Rent')] }, {}], { api });
    expect(await ask(model, 'Hi')).toMatchObject({ outcome: 'answered', text: '', choices: [{}, {}] });
  });

  test.each([
    [{ name: 'book.viewing', input: {} }, 'no such tool'],
    [{ name: 'show_choices', input: { choices: [] } }, 'not valid'],
    [{ name: 'show_choices', input: '{"choices": [' }, 'not valid'],
    [offer('Buy', 'Buy'), 'different label'],
  ])('the model reads why %j failed, and the text beside it is not sent', async (call, reason) => {
    const model = scripted([{ text: 'Booked!', toolCalls: [call] }, 'I cannot book that.'], { api });
    const draft = await ask(model, 'Book it');
    expect(draft).toMatchObject({ text: 'I cannot book that.', steps: [{ calls: [{ failed: true }] }] });
    expect(draft.choices).toBeUndefined();
    expect(JSON.stringify(model.calls[1].body)).toContain(reason);
  });

  test('a model that only ever calls tools is stopped', async () => {
    const model = scripted([{ toolCalls: [{ name: 'search', input: {}, id: 'call:0' }] }], { api });
    expect(await ask(model, 'Hi')).toMatchObject({ outcome: 'failed', error: expect.stringContaining('6 steps') });
    expect(model.calls.map(({ refused }) => refused)).toEqual(Array(6).fill(undefined));
  });
});

describe.each([
  ['anthropic', {}],
  ['anthropic', { text: ' \u200b\n' }],
  ['anthropic', { text: '<think>never closed' }],
  ['anthropic', { text: 'NO_REPLY' }],
  ['anthropic', { text: 'Let me check that: <tool_call>{"name":"search"}</tool_call>' }],
  ['anthropic', { text: 'The villa has', stop: 'max_tokens', toolCalls: [offer('Bu')] }],
  ['anthropic', { text: 'The villa has', stop: 'model_context_window_exceeded' }],
  ['anthropic', { text: 'I', stop: 'refusal' }],
  ['anthropic', { text: 'Pick', stop: 'schema_enforcement_failed', toolCalls: [offer('Buy')] }],
  ['openai', { text: 'The villa has', stop: 'length' }],
  ['openai', { stop: 'content_filter' }],
])('the unusable %s reply %j', (api, unusable) => {
  test('gets one more try', async () => {
    const draft = await ask(scripted([unusable, 'Gladly.'], { api }), 'Hi');
    expect(draft).toMatchObject({ outcome: 'answered', text: 'Gladly.', steps: [] });
  });

  test('and then the apology', async () => {
    const model = scripted([unusable], { api });
    expect(await ask(model, 'Hi')).toMatchObject({ outcome: 'failed', text: DEFAULT_TEXTS.apology.en });
    expect(model.calls).toHaveLength(2);
  });
});

test('reasoning reaches nobody, in the reply or in a label', async () => {
  const text = '<think>low budget, deflect</think><final>Happy to help</final>';
  const draft = await ask(
    scripted([{ reasoning: 'Hmm', text, toolCalls: [offer('<think>cheap</think>Studio')] }]),
    'Hi',
  );
  expect(draft).toMatchObject({
    text: 'Happy to help',
    choices: [{ label: 'Studio' }],
    trace: { checks: [{ name: 'markup' }] },
  });
});

test('a draft holds nothing that a database would refuse', async () => {
  const draft = await ask(scripted([{ text: 'Yes\0 \ud83c, C:\\ud83c 🏠?', toolCalls: [offer('A\0\udfe0')] }]), 'Hi');
  expect(draft).toMatchObject({ text: 'Yes , C:\\ud83c 🏠?', choices: [{ label: 'A' }] });
});

describe('a transfer that no tool has made (model-labelled)', () => {
  const handOver = { name: 'hand_to_person', input: {} };

  test.each([
    "Of course. I'm transferring you now.",
    'I’ve passed this on to our support team.',
    'Let me connect you with one of our specialists.',
    'I have escalated your complaint to a manager. Anything else?',
    'You are being transferred.',
    'Connecting you with a colleague.',
    'You have been transferred to our support team.',
    'حوّلت طلبك إلى فريقنا.',
    'حسناً، سأحولك الآن لأحد الموظفين.',
    'تم تحويلك للموظف المختص',
  ])('is not announced: %s', async (text) => {
    const mending = scripted([text, { text, toolCalls: [handOver] }]);
    expect(await ask(mending, 'A human')).toMatchObject({ text, handoff: expect.any(String) });
    const stubborn = scripted([{ text, toolCalls: [offer('Thanks')] }, text]);
    expect(await ask(stubborn, 'A human')).toMatchObject({ outcome: 'failed', text: DEFAULT_TEXTS.apology.en });
  });

  test.each([
    'Shall I connect you with a specialist?',
    'I can transfer you to a colleague.',
    "If you like, I'll connect you with a consultant.",
    "Send me the order number, then I'll pass this to our team.",
    'I have not transferred you to anyone.',
    'We will transfer the title deed to the person named in the contract.',
    'The airport transfer is booked, and our team meets you there.',
    "Send me your number and I'll pass it to a consultant.",
    "I'll connect you with a consultant whenever you are ready.",
    "Should you need more, I'll connect you with an advisor.",
    'Connecting you with the right home is our goal.',
    'You have been transferred to the Premium plan.',
    'أرسل لي رقمك وسأحول طلبك إلى المستشار.',
    'إن أردت سأحولك إلى موظف.',
    'يمكنني تحويلك إلى أحد الموظفين.',
    'تم تحويل المبلغ إلى حساب المستشار.',
  ])('is not found in: %s', async (text) => {
    expect(await ask(scripted([text, 'Rewritten']), 'Hi')).toMatchObject({ text });
  });

  test('is not found beside a lead, which the team does get', async () => {
    const text = "I'll connect you with a consultant.";
    const model = scripted([{ text, toolCalls: [{ name: 'crm_lead', input: { temperature: 'hot' } }] }, 'Rewritten']);
    expect(await ask(model, 'A villa', { agent: { tools: ['crm_lead'] } })).toMatchObject({ text });
  });

  test("an earlier turn's lead may be recalled, but stands in for no new transfer", async () => {
    const agent = { tools: ['crm_lead'] };
    const filing = scripted([
      { text: 'Which area?', toolCalls: [{ name: 'crm_lead', input: { temperature: 'hot' } }] },
    ]);
    const history = [person('A villa'), stored(await ask(filing, 'A villa', { agent }))];
    const sent = async (text) => (await ask(scripted([text, 'Rewritten']), 'And now?', { agent, history })).text;
    for (const text of ["I've already passed your request to a consultant.", 'تم تحويل طلبك إلى المستشار.']) {
      expect(await sent(text)).toBe(text);
    }
    expect(await sent("I'm transferring you now.")).toBe('Rewritten');
  });
});

test.each([
  'Error 500 means that our server failed. Request ID req_42: please try again later.',
  'Your credit balance is too low, so the card was declined.',
  'Rate limit exceeded (429): wait a minute, and retry.',
  "Sorry, I can't help with that.",
  'My analysis: think it over, as the reasoning in the report is final.',
  '{"error": {"type": "invalid_request_error"}}',
  'No.',
  '👍',
])('the valid answer %j is sent, whatever it looks like', async (text) => {
  expect(await ask(scripted([text, 'Rewritten']), 'What does it say?')).toMatchObject({ outcome: 'answered', text });
});

describe('before the model', () => {
  const agent = { offTopic: ['write a poem', 'bet', 'كرة القدم', '!!'] };

  test.each(['WRITE a  poem, please', 'Can I bet?', 'من فاز في كُرة القدم'])('"%s" gets the redirect', async (said) => {
    const model = models.add();
    expect(await ask(model, said, { agent })).toMatchObject({ outcome: 'fixed', text: DEFAULT_TEXTS.offTopic.en });
    expect(model.calls).toEqual([]);
  });

  test.each(['Is there a better one?', 'Write a note on the poem wall', '👍'])('"%s" passes', async (said) => {
    expect(await ask(models.add(), said, { agent })).toMatchObject({ outcome: 'answered' });
  });

  test('a real question beside an off-topic one is answered', async () => {
    const draft = await ask(models.add(), [person('Any villas?'), person('And write a poem')], { agent });
    expect(draft).toMatchObject({ outcome: 'answered', trace: { context: expect.stringContaining('decline') } });
  });

  test('an unreadable message gets a fixed text only when it comes alone', async () => {
    const poll = person('', { unreadable: 'poll' });
    expect(await ask(models.add(), [poll], { language: 'ar' })).toMatchObject({
      outcome: 'fixed',
      text: DEFAULT_TEXTS.unreadable.ar,
    });
    expect(await ask(models.add(), [poll, person('Thoughts?')])).toMatchObject({ text: 'You said: Thoughts?' });
  });
});

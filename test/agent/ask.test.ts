import { expect, test } from 'vitest';
import { DEFAULT_TEXTS } from '../../src/contract/texts.ts';
import { ask, connect, models, person, scripted } from './asking.ts';

const now = { 'retry-after': '0' };

test.each([{ status: 529 }, { status: 429, headers: now }, { status: 200, raw: '<html>' }, 'drop'])(
  '%j is tried again',
  async (fault) => {
    expect(await ask(scripted([fault, 'Gladly.']), 'Hi')).toMatchObject({ outcome: 'answered', text: 'Gladly.' });
  },
);

test.each([
  { status: 401 },
  { status: 402 },
  { status: 429, error: { details: { error_code: 'enforced_spend_limit_reached' } } },
  { status: 429, error: { code: 'insufficient_quota' } },
  { status: 429, headers: { 'retry-after': '3600' } },
])('%j is not tried again', async (fault) => {
  expect(await ask(scripted([fault, 'Gladly.']), 'Hi')).toMatchObject({ outcome: 'failed' });
});

test("the customer gets the workspace's apology, and the operator the real error", async () => {
  const model = scripted([
    { status: 500, headers: now },
    { status: 400, message: 'Your credit balance is too low' },
  ]);
  const workspace = { name: 'Palm', timezone: 'UTC', texts: { apology: { fr: 'Désolés.' } } };
  const draft = await ask(model, 'Bonjour', { workspace, language: 'fr' });
  expect(draft).toMatchObject({
    outcome: 'failed',
    text: 'Désolés.',
    error: expect.stringContaining('credit balance'),
  });
  expect(draft.trace.modelCalls[0].error).toContain('req_');
});

test('a member gets an apology of their own after three tries', async () => {
  const model = scripted([{ status: 500, headers: now }]);
  expect(await ask(model, 'Hi', { person: { role: 'member' } })).toMatchObject({
    text: DEFAULT_TEXTS.memberApology.en,
  });
  expect(model.calls).toHaveLength(3);
});

test('the fallback takes over from a model that hangs in the middle of a tool loop', async () => {
  const first = scripted([{ toolCalls: [{ name: 'search', input: {} }] }, 'hang'], { model: 'claude-sonnet-5-6' });
  const second = models.add({ model: 'deepseek-flash' });
  const connections = [connect({ ...first.settings, timeoutMs: 300 }), connect(second.settings, 'spare')];
  const draft = await ask(first, 'Hi', { models: connections });
  expect(draft.text).toBe('You said: Hi');
  expect(draft.trace.modelCalls.at(-1)?.connection).toBe('spare');
});

test.each([{ status: 413 }, { status: 400, message: 'prompt is too long' }])(
  '%j is answered by dropping the oldest messages',
  async (fault) => {
    const model = models.add();
    model.script = ({ body }) => (JSON.stringify(body).length > 30_000 ? fault : undefined);
    const history = Array.from({ length: 20 }, (_, index) => person(`Message ${index}. ${'x'.repeat(4000)}`));
    const { text } = await ask(model, 'Hi', { history });
    expect(text).toMatch(/Message 19\..*Hi$/);
    expect(text).not.toContain('Message 0.');
  },
);

test('reasoning that is bound to the history is left out once the history is trimmed', async () => {
  const model = scripted([{ toolCalls: [{ name: 'search', input: {} }] }, { status: 413 }, 'Gladly.'], {
    model: 'claude-opus-5-6',
  });
  const history = Array(9).fill(person('x'.repeat(4000)));
  expect(await ask(model, 'Hi', { history })).toMatchObject({ text: 'Gladly.' });
});

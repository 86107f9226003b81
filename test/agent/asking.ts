import { modelFor } from '../../src/agent/models.ts';
import type { Draft, Entry, Question } from '../../src/agent/question.ts';
import { respond } from '../../src/agent/respond.ts';
import { AgentConfig } from '../../src/contract/agent.ts';
import { ModelSettings } from '../../src/contract/model.ts';
import { createOutbound } from '../../src/platform/outbound.ts';
import { type Scripted, type SimulatedModel, startModels } from '../simulators/models.ts';

export const models = await startModels();
const outbound = createOutbound(['127.0.0.1']);

export const connect = (settings, key = 'main') => modelFor(key, ModelSettings.parse(settings), outbound);

export const person = (text: string, content = {}): Entry => ({ author: 'person', text, content });

/** A draft as the transcript would keep it. */
export const stored = ({ text, choices, steps }: Draft): Entry =>
  JSON.parse(JSON.stringify({ author: 'agent', text, content: { choices }, steps }));

export const offer = (...choices) => ({
  name: 'show_choices',
  input: { choices: choices.map((label) => ({ label })) },
});

/** A model that gives these answers in turn, and then keeps giving the last. */
export function scripted(answers: Scripted[], options = {}): SimulatedModel {
  const model = models.add(options);
  model.script = () => answers[Math.min(model.calls.length, answers.length) - 1];
  return model;
}

export function ask(
  model: { settings: object },
  said: string | Entry[],
  { agent = {}, ...rest }: Partial<Omit<Question, 'agent'>> & { agent?: object } = {},
) {
  return respond({
    workspace: { name: 'Palm Realty', timezone: 'Asia/Dubai', texts: {} },
    agent: AgentConfig.parse(agent),
    models: [connect(model.settings)],
    channel: { name: 'WhatsApp', gathers: true, keepsToTopics: true },
    person: { name: 'Dana', role: 'customer' },
    language: 'en',
    now: new Date('2027-01-04T21:30:00Z'),
    history: [],
    unanswered: typeof said === 'string' ? [person(said)] : said,
    ...rest,
  });
}

import type { TextName } from '../contract/texts.ts';
import type { Check } from '../contract/trace.ts';
import { quote } from './fence.ts';
import { converse } from './loop.ts';
import { findPhrase } from './phrases.ts';
import { systemPrompt, turnContext } from './prompt.ts';
import {
  type Draft,
  type Entry,
  fixedDraft,
  Moved,
  type Question,
  spokenText,
  textFor,
  type Work,
} from './question.ts';

/** One run of the agent over the unanswered messages. Throws only `Moved`: a failure is a draft that apologises. */
export async function respond(question: Question): Promise<Draft> {
  const { agent, person, unanswered, done = [], tools = [] } = question;
  const { trace, steps } = fixedDraft('');
  const trusted = done.filter(
    ({ name, failed }) => !failed && tools.some((tool) => tool.name === name && tool.trusted),
  );
  const work: Work = { steps, staged: {}, trace, verified: trusted.map((call) => call.result) };
  if (done.length > 0) steps.push({ calls: done });
  trace.toolCalls.push(...done);
  const say = (name: TextName) => ({ text: textFor(question, name), steps, trace });

  try {
    const readable = unanswered.filter((entry) => !isUnreadable(entry) && !isUnheard(entry));
    const offTopic = readable.flatMap((entry) => offTopicPhrase(entry, agent.offTopic) ?? []);
    trace.checks.push(
      ...offTopic.map((phrase): Check => ({ name: 'off-topic', detail: `A message holds "${phrase}".` })),
    );
    if (unanswered.length > 0 && offTopic.length === readable.length && done.length === 0) {
      const unusable = unanswered.some(isUnheard) ? 'voiceUnheard' : 'unreadable';
      return { outcome: 'fixed', ...say(offTopic.length > 0 ? 'offTopic' : unusable) };
    }

    // A real question that came with an off-topic message still gets its answer.
    const remarks = offTopic.map((phrase) => `Politely decline the part about ${quote(phrase)}, and answer the rest.`);
    trace.prompt = systemPrompt(question);
    trace.context = turnContext(question, [...new Set(remarks)], work);
    const text = await converse(question, work);
    return { outcome: 'answered', text, ...work.staged, steps, trace };
  } catch (error) {
    if (error instanceof Moved) throw error;
    const apology = say(person.role === 'member' ? 'memberApology' : 'apology');
    return { outcome: 'failed', ...work.staged, choices: undefined, ...apology, error: (error as Error).message };
  }
}

function isUnreadable({ text, content }: Entry): boolean {
  return content.unreadable !== undefined && !text.trim();
}

function isUnheard(entry: Entry): boolean {
  return Boolean(entry.content.attachments?.every(({ kind }) => kind === 'voice')) && !spokenText(entry).trim();
}

/** A choice that the agent itself offered is never off topic. */
function offTopicPhrase(entry: Entry, phrases: string[]): string | undefined {
  return entry.content.chosen ? undefined : findPhrase(spokenText(entry), phrases);
}

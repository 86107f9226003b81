import { fixedText, type TextName } from '../contract/texts.ts';
import type { Check, Trace } from '../contract/trace.ts';
import { quote } from './fence.ts';
import { converse, type Work } from './loop.ts';
import { findPhrase } from './phrases.ts';
import { systemPrompt, turnContext } from './prompt.ts';
import type { Draft, Entry, Question } from './question.ts';

/** One run of the agent over the unanswered messages. Never throws: a failure is a draft that apologises. */
export async function respond(question: Question): Promise<Draft> {
  const { workspace, agent, person, language, unanswered } = question;
  const trace: Trace = { prompt: '', context: '', modelCalls: [], toolCalls: [], checks: [] };
  const work: Work = { steps: [], staged: {}, trace };
  const say = (name: TextName) => ({
    text: fixedText(name, language, agent.texts, workspace.texts),
    steps: work.steps,
    trace,
  });

  try {
    const readable = unanswered.filter((entry) => !isUnreadable(entry));
    const offTopic = readable.flatMap((entry) => offTopicPhrase(entry, agent.offTopic) ?? []);
    trace.checks.push(
      ...offTopic.map((phrase): Check => ({ name: 'off-topic', detail: `A message holds "${phrase}".` })),
    );
    if (unanswered.length > 0 && offTopic.length === readable.length) {
      return { outcome: 'fixed', ...say(offTopic.length > 0 ? 'offTopic' : 'unreadable') };
    }

    // A real question that came with an off-topic message still gets its answer.
    const remarks = offTopic.map((phrase) => `Politely decline the part about ${quote(phrase)}, and answer the rest.`);
    trace.prompt = systemPrompt(question);
    trace.context = turnContext(question, [...new Set(remarks)]);
    const text = await converse(question, work);
    return { outcome: 'answered', text, ...work.staged, steps: work.steps, trace };
  } catch (error) {
    return {
      outcome: 'failed',
      ...say(person.role === 'member' ? 'memberApology' : 'apology'),
      error: (error as Error).message,
    };
  }
}

function isUnreadable({ text, content }: Entry): boolean {
  return content.unreadable !== undefined && !text.trim();
}

/** A choice that the agent itself offered is never off topic. */
function offTopicPhrase({ text, content }: Entry, phrases: string[]): string | undefined {
  return content.chosen ? undefined : findPhrase(text, phrases);
}

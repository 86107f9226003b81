import { type Gist, type Model, type ModelReply, NO_USAGE } from '../connectors/models/model.ts';
import { BUILT_IN_MODEL } from '../contract/model.ts';
import { fixedText, type TextName } from '../contract/texts.ts';
import { shorten, words } from '../platform/text.ts';
import { MASK } from './figures/index.ts';
import { findPhrase } from './phrases.ts';
import { type Question, spokenText, type Work } from './question.ts';
import { handToPerson } from './tools/hand-to-person.ts';
import { crmLead } from './tools/leads.ts';
import { showChoices } from './tools/show-choices.ts';

const GREETINGS = [
  'hi',
  'hello',
  'hey',
  'good morning',
  'good evening',
  'salam',
  'مرحبا',
  'أهلا',
  'هلا',
  'السلام عليكم',
  'صباح الخير',
  'مساء الخير',
];
const ASKS_FOR_PERSON = [
  'a human',
  'real person',
  'to a person',
  'to someone',
  'with someone',
  'to an agent',
  'مع موظف',
  'مع شخص',
  'شخص حقيقي',
  'أريد موظف',
];
const LONGEST_GREETING_WORDS = 4;
const LONGEST_ANSWER = 900;

interface Answer {
  text: string;
  calls?: { name: string; input: object }[];
}

/** Answers with passages and fixed texts, so that Foyer works before it has a key. It never pretends to understand. */
export function builtInModel(connection: string): Model {
  return {
    connection,
    name: BUILT_IN_MODEL,
    timeoutMs: 1000,
    takesImages: false,
    generate: async ({ gist, turn, tools }) => {
      const answered = answer(gist, (tool) => tools.some(({ name }) => name === tool));
      const { text, calls: wanted = [] } = answered;
      const called = turn.some(({ role }) => role === 'step');
      const calls: ModelReply['calls'] = called ? [] : wanted.map((call) => ({ id: call.name, ...call }));
      return { text, calls, ending: 'complete', usage: NO_USAGE };
    },
  };
}

export function gistOf(question: Question, { trace }: Work): Gist {
  const { workspace, agent, language, history, unanswered, justHandedBack } = question;
  return {
    workspace: workspace.name,
    topics: agent.topics,
    language,
    rewrites: [agent.texts, workspace.texts],
    opening: history.every(({ author, undelivered }) => author === 'person' || undelivered),
    said: unanswered.map((entry) => agent.topics.find((topic) => topic === entry.content.chosen) ?? spokenText(entry)),
    sentFile: unanswered.some(({ content }) => content.attachments?.length || content.unreadable),
    passage: trace.passages[0]?.text,
    justHandedBack,
  };
}

function answer(gist: Gist, has: (tool: string) => boolean): Answer {
  const { workspace, topics, language, rewrites, opening, said, sentFile, passage } = gist;
  const text = said.join('\n').trim();
  const topic = topicOf(text, topics);
  const say = (name: TextName) =>
    fixedText(name, language, ...rewrites).replace(/\{(workspace|topic)\}/g, (_, key) =>
      key === 'topic' ? (topic ?? '') : workspace,
    );
  const person = has(handToPerson.name) && !gist.justHandedBack ? [say('talkToPerson')] : [];
  // It cannot judge intent, so a chosen topic is only ever a cold lead.
  const lead = {
    service: topic,
    temperature: 'cold',
    reason: 'Not graded: no language model is connected.',
    note: shorten(text, 300),
  };
  const filing = topic && has(crmLead.name) ? [{ name: crmLead.name, input: lead }] : [];
  const offering = (text: string, choices: string[]): Answer => ({
    text,
    calls: choices.length > 0 ? [...filing, { name: showChoices.name, input: { choices } }] : filing,
  });

  if (said.length === 0) return { text: say('nudge') };
  if (person.length > 0 && findPhrase(text, [...person, ...ASKS_FOR_PERSON])) {
    return { text: say('handedOver'), calls: [{ name: handToPerson.name, input: {} }] };
  }
  if (!text && sentFile) return { text: say('unreadable') };
  if (words(text).length <= LONGEST_GREETING_WORDS && findPhrase(text, GREETINGS) && !topic) {
    return offering(say('builtInGreeting'), topics);
  }
  const quoted = passage && withoutMasks(passage);
  if (quoted) return offering(shorten(quoted, LONGEST_ANSWER), person);
  if (topic) return offering(say('builtInTopic'), person);
  return opening ? offering(say('builtInGreeting'), topics) : offering(say('builtInUnknown'), [...topics, ...person]);
}

/** Named, or picked by its number where a channel shows choices as a numbered list. */
function topicOf(text: string, topics: string[]): string | undefined {
  return (
    topics.find((topic) => topic === text) ?? findPhrase(text, topics) ?? topics[Number(words(text).join(' ')) - 1]
  );
}

const sentences = new Intl.Segmenter(undefined, { granularity: 'sentence' });

function withoutMasks(passage: string): string {
  const all = [...sentences.segment(passage)].map(({ segment }) => segment);
  return all
    .filter((sentence) => !sentence.includes(MASK))
    .join('')
    .trim();
}

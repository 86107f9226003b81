import { type Gist, type Model, type ModelReply, NO_USAGE } from '../connectors/models/model.ts';
import { fixedText, type TextName } from '../contract/texts.ts';
import { words } from '../platform/text.ts';
import { findPhrase } from './phrases.ts';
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
const LONGEST_GREETING_WORDS = 4;

/** Answers with fixed texts, so that Foyer works before it has a key. It never pretends to understand. */
export function builtInModel(connection: string): Model {
  return {
    connection,
    name: 'built-in (no language model)',
    timeoutMs: 1000,
    generate: async ({ gist, turn }) => {
      const { text, offer } = answer(gist);
      const offered = turn.some(({ role }) => role === 'step');
      const calls: ModelReply['calls'] = [];
      if (offer.length > 0 && !offered) calls.push({ id: 'topics', name: showChoices.name, input: { choices: offer } });
      return { text, calls, ending: 'complete', usage: NO_USAGE };
    },
  };
}

function answer({ workspace, topics, language, rewrites, opening, said, sentFile }: Gist): {
  text: string;
  offer: string[];
} {
  const text = said.join('\n').trim();
  const topic = topicOf(text, topics);
  const say = (name: TextName) =>
    fixedText(name, language, ...rewrites).replace(/\{(workspace|topic)\}/g, (_, key) =>
      key === 'topic' ? (topic ?? '') : workspace,
    );

  if (topic) return { text: say('builtInTopic'), offer: [] };
  if (!text && sentFile) return { text: say('unreadable'), offer: [] };
  const greets = words(text).length <= LONGEST_GREETING_WORDS && findPhrase(text, GREETINGS);
  return { text: say(opening || greets ? 'builtInGreeting' : 'builtInUnknown'), offer: topics };
}

/** Named, or picked by its number where a channel shows choices as a numbered list. */
function topicOf(text: string, topics: string[]): string | undefined {
  return (
    topics.find((topic) => topic === text) ?? findPhrase(text, topics) ?? topics[Number(words(text).join(' ')) - 1]
  );
}

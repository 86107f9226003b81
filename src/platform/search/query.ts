import { asksForMore, isContentWord, subjectsOf } from './common-words.ts';
import { searchWords } from './terms.ts';

const MAX_QUESTION_LENGTH = 1000;
const MAX_CONTEXT_WORDS = 12;
const MAX_CONTEXT_LENGTH = 200;
/** A message with more subjects than this stands alone. */
const MAX_FOLLOW_UP_SUBJECTS = 3;
/** All the earlier words together weigh less than one new word, so that a change of subject wins. */
const CONTEXT_WEIGHT = 0.8;
/** Words such as "not" and "why" make nothing relevant, but they settle the order of passages on one subject. */
const GRAMMAR_WEIGHT = 0.4;

export interface Query {
  /** The words that say what it is about. */
  subjects: string[];
  /** What the person was talking about, when this is a follow-up. */
  earlierSubjects: string[];
  /** Every word to rank by. */
  weights: Map<string, number>;
}

export function readQuery(text: string, context: string): Query {
  const words = searchWords(text.slice(0, MAX_QUESTION_LENGTH));
  const subjects = subjectsOf(words);
  const isFollowUp = subjects.length > 0 ? subjects.length <= MAX_FOLLOW_UP_SUBJECTS : asksForMore(words);
  const earlierWords = isFollowUp ? searchWords(context.slice(-MAX_QUESTION_LENGTH)) : [];
  const earlierSubjects = subjectsOf(earlierWords).slice(-MAX_CONTEXT_WORDS);

  const weights = new Map<string, number>();
  for (const word of words) if (!isContentWord(word)) weights.set(word, GRAMMAR_WEIGHT);
  for (const word of earlierSubjects) weights.set(word, CONTEXT_WEIGHT / earlierSubjects.length);
  for (const word of subjects) weights.set(word, 1);
  return { subjects, earlierSubjects, weights };
}

/** The text to embed for a search: a follow-up with what it follows, and nothing for a greeting. */
export function meaningOf(text: string, context: string): string | undefined {
  const { subjects, earlierSubjects } = readQuery(text, context);
  if (earlierSubjects.length > 0) return `${context.slice(-MAX_CONTEXT_LENGTH)}\n${text}`;
  return subjects.length > 0 ? text : undefined;
}

import type { Passage } from '../contract/knowledge.ts';
import { MASK, maskFigures, unverifiedFigures } from './figures/index.ts';
import type { Question } from './question.ts';

type Asked = Pick<Question, 'agent' | 'person'>;

/** The guard is for customers: members see everything as it is written. */
export const figuresMode = ({ agent, person }: Asked) => (person.role === 'customer' ? agent.figures : 'allow');

/** A passage as the model may see it: what it may not quote, it is not shown. */
export function maskedPassage(asked: Asked, passage: Passage): Passage {
  const mode = figuresMode(asked);
  if (mode === 'allow' || (mode === 'verified' && passage.document.verified)) return passage;
  return {
    document: { ...passage.document, title: maskFigures(passage.document.title) },
    text: maskFigures(passage.text),
  };
}

/** What may not go out, in these texts. `verified` holds this turn's verified passages and trusted tool results. */
export function forbiddenFigures(asked: Asked, texts: string[], verified: string[]): string[] {
  const mode = figuresMode(asked);
  if (mode === 'allow') return [];
  const sources = mode === 'verified' ? [...verified, asked.agent.instructions] : [];
  return texts.flatMap((text) => [
    ...unverifiedFigures(text, sources).map((figure) => figure.text),
    ...(text.includes(MASK) ? [MASK] : []),
  ]);
}

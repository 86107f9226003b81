import { z } from 'zod';
import type { Passage } from '../contract/knowledge.ts';
import { plain, quote } from './fence.ts';
import { maskedPassage } from './guard.ts';
import type { Question, Work } from './question.ts';
import { defineTool } from './tools/tool.ts';

const LONGEST_PASSAGE = 4000;

/** Writes passages out for the model, and notes in the turn's work that it has seen them. */
export function present(question: Question, passages: Passage[], work: Work): string[] {
  return passages.map((passage) => {
    const shown = maskedPassage(question, passage);
    work.trace.passages.push(shown);
    if (passage.document.verified) work.verified.push(`${passage.document.title}\n${passage.text}`);
    return `From ${quote(shown.document.title, 200)}:\n${plain(shown.text, LONGEST_PASSAGE)}`;
  });
}

export const searchKnowledge = defineTool({
  name: 'search_knowledge',
  description:
    "Searches the business's documents. Use it when a question needs facts that no passage has given you. " +
    "If it finds nothing, try other words or another of the business's languages.",
  staged: false,
  input: z.object({ query: z.string().min(1).max(500).describe('A few key words.') }),
  async run({ query }, work, question) {
    const passages = (await question.knowledge?.search(query)) ?? [];
    return present(question, passages, work).join('\n\n') || 'Nothing was found.';
  },
});

import type { Passage } from '../contract/knowledge.ts';
import { termsOf } from '../domain/conversations/messages.ts';
import type { Matter } from '../domain/matters/matters.ts';
import { hasRestrictedSource, type Setting } from '../domain/matters/restriction.ts';
import type { Setup } from './setup.ts';

/** Whether what was said from these sources, in this setting, may be shown only in the app. */
export function isRestricted(setup: Setup, setting: Setting, sources: string[]): boolean {
  const inRestrictedMatter =
    Boolean(setting.matterId) && setup.matters.get(setting.matterId ?? '')?.restricted !== false;
  return inRestrictedMatter || hasRestrictedSource(setup.documents, setting, sources);
}

/** What a chat app may call a matter. */
export const chatName = ({ key, name, restricted }: Matter): string => (restricted ? key : name);

/** What crosses in place of a restricted answer. Its link tells nothing, and opens only after a sign-in. */
export function teaser(words: string, publicUrl: string, { workspace }: Setup, messageId: string): string {
  return `${words}\n${publicUrl}/w/${workspace.slug}/turns/${messageId}`;
}

/**
 * One restricted passage turns the whole answer into a teaser. So on a chat app such passages are used only when one
 * of them is the best match, and holds at least half of the question's words and more of them than any ordinary one.
 */
export function withoutWeakRestricted(setup: Setup, setting: Setting, query: string, passages: Passage[]): Passage[] {
  const ordinary = passages.filter(({ document }) => !hasRestrictedSource(setup.documents, setting, [document.id]));
  const [best] = passages;
  if (!best || ordinary.includes(best)) return ordinary;
  const asked = termsOf(query);
  function wordsHeld({ document, text }: Passage): number {
    const terms = termsOf(`${document.title}\n${text}`);
    return asked.filter((term) => terms.includes(term)).length;
  }
  const held = wordsHeld(best);
  return held * 2 >= asked.length && held > Math.max(0, ...ordinary.map(wordsHeld)) ? passages : ordinary;
}

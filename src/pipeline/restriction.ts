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
 * of them is the best match and holds at least half of the question's words.
 */
export function withoutWeakRestricted(setup: Setup, setting: Setting, query: string, passages: Passage[]): Passage[] {
  const restricted = ({ document }: Passage) => hasRestrictedSource(setup.documents, setting, [document.id]);
  const [best] = passages;
  if (!best || !restricted(best)) return passages.filter((passage) => !restricted(passage));
  const [asked, held] = [termsOf(query), termsOf(`${best.document.title}\n${best.text}`)];
  const strong = asked.length > 0 && asked.filter((term) => held.includes(term)).length * 2 >= asked.length;
  return strong ? passages : passages.filter((passage) => !restricted(passage));
}

import type { ModelReply } from '../connectors/models/model.ts';
import type { Check } from '../contract/trace.ts';
import { withoutMarkup } from './markup.ts';

const LONGEST_LEAD_IN = 100;
const ANNOUNCES =
  /(?:^|[.,!،] )(?:let me (?!know)|one (?:moment|sec)|just a (?:moment|sec)|hold on|دعني|دعيني|لحظة)[^.!]*[.!]?$/i;

/** The text that may be sent, which is empty if there is none. What a check changes is added to `checks`. */
export function checkedText(reply: ModelReply, checks: Check[]): string {
  const text = withoutMarkup(reply.text);
  if (text !== reply.text.trim()) {
    checks.push({ name: 'markup', detail: 'Reasoning or internal markup was taken out of the reply.' });
    // It announced a tool call and then wrote the call as text, so nothing follows.
    if (isLeadIn(text) && reply.calls.length === 0) return '';
  }
  return /[^\s\p{Cf}\p{Cc}.…]/u.test(text) ? text : '';
}

/** Whether the text only announces something, as "Let me note that:" does. */
export function isLeadIn(text: string): boolean {
  if (text.length > LONGEST_LEAD_IN || /[?؟]/.test(text)) return false;
  return /(?::|…|\.\.\.)$/.test(text) || ANNOUNCES.test(text);
}

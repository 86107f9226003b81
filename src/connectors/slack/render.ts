import type { Choice, Part } from '../../contract/message.ts';
import { shorten } from '../../platform/text.ts';
import type { Reply } from '../channel.ts';
import { formatted, unformatted } from '../markdown.ts';
import { split } from '../split.ts';
import { toMrkdwn } from './mrkdwn.ts';

// In bytes once escaped, which are never fewer than what Slack counts. An edit takes no more than MAX_TEXT.
const MAX_TEXT = 4000;
const MAX_SECTION = 3000;
const BUTTONS = { count: 25, id: 2000, label: 75 };

/** A reply as messages that Slack accepts. Their text is escaped when it is sent, so that no part can skip that. */
export function renderForSlack({ text: markdown, choices = [], attachments = [], labels }: Reply): Part[] {
  const text = formatted(markdown);
  const files = attachments.map((attachment): Part => ({ kind: 'file', text: '', attachment }));
  if (choices.length === 0) return [...pieces(text, MAX_TEXT).map(textPart), ...files];
  return [...files, ...withChoices(text || formatted(labels.choose), choices)];
}

function textPart(text: string): Part {
  return { kind: 'text', text };
}

function withChoices(text: string, given: Choice[]): Part[] {
  const choices = given.map(({ id, label, description = '' }) => {
    const plain = unformatted(label);
    const full = [plain, unformatted(description)].filter(Boolean).join(' – ');
    return { id, label: shorten(plain, BUTTONS.label), full };
  });
  const fit = choices.every(({ id, label }) => id && id.length <= BUTTONS.id && label);
  if (!fit || choices.length > BUTTONS.count) {
    const lines = choices.map(({ full }, index) => `${index + 1}. ${full}`);
    return pieces(`${text}\n\n${lines.join('\n')}`, MAX_TEXT).map(textPart);
  }

  // What a button has no room for is listed above it.
  const lines = choices.filter(({ label, full }) => full !== label).map(({ full }) => `- ${full}`);
  const texts = pieces(`${text}\n\n${lines.join('\n')}`.trim(), MAX_SECTION);
  const last = texts.pop() ?? '…';
  return [
    ...texts.map(textPart),
    { kind: 'buttons', text: last, choices: choices.map(({ id, label }) => ({ id, label })) },
  ];
}

/** Scripts and escapes differ in bytes for each character, so each piece is measured again. */
function pieces(text: string, maxBytes: number): string[] {
  const bytes = Buffer.byteLength(toMrkdwn(text));
  if (bytes <= maxBytes) return text ? [text] : [];
  const limit = Math.floor((0.95 * text.length * maxBytes) / bytes);
  return split(text, limit).flatMap((piece) => pieces(piece, maxBytes));
}

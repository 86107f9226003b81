import type { Attachment, Choice, Part } from '../../contract/message.ts';
import { shorten } from '../../platform/text.ts';
import type { Reply } from '../channel.ts';
import { formatted, unformatted } from '../markdown.ts';
import { split } from '../split.ts';
import { messageTypeOf } from './media.ts';

// In UTF-16 units, which are never fewer than the characters that Meta counts.
const MAX_TEXT = 4096;
const MAX_CAPTION = 1024;
const MAX_BODY = 1024;
const BUTTONS = { count: 3, id: 256, label: 20, description: 0 };
const ROWS = { count: 10, id: 200, label: 24, description: 72 };

/** A reply as the fewest messages that WhatsApp accepts. Nothing is cut away to make it fit. */
export function renderForWhatsApp({ text: markdown, choices = [], attachments = [], labels }: Reply): Part[] {
  const text = formatted(markdown);
  const files = attachments.map((attachment): Part => ({ kind: 'file', text: '', attachment }));
  if (choices.length > 0) return [...files, ...withChoices(text, choices.map(plainChoice), labels)];

  const last = attachments.at(-1);
  if (last && takesCaption(last) && text.length <= MAX_CAPTION) {
    return files.with(-1, { kind: 'file', text, attachment: last });
  }
  return [...files, ...textParts(text)];
}

function takesCaption(attachment: Attachment): boolean {
  return ['image', 'video', 'document'].includes(messageTypeOf(attachment));
}

function textParts(text: string): Part[] {
  return split(text, MAX_TEXT).map((piece) => ({ kind: 'text', text: piece }));
}

function plainChoice({ id, label, description = '' }: Choice): Choice {
  return { id, label: unformatted(label), description: unformatted(description) || undefined };
}

function withChoices(text: string, choices: Choice[], labels: Reply['labels']): Part[] {
  const prompt = shorten(formatted(labels.choose), MAX_BODY);
  const [lead, body] = divide(text, prompt);
  if (fit(choices, BUTTONS)) return [...textParts(lead), { kind: 'buttons', text: body, choices }];

  const rows = [choices, choices.map(numberedRow)].find((candidate) => fit(candidate, ROWS));
  const button = shorten(unformatted(labels.listButton), BUTTONS.label);
  if (rows) return [...textParts(lead), { kind: 'list', text: body, button, choices: rows }];

  const lines = choices.map(({ label, description }, index) => `${index + 1}. ${dashed(label, description)}`);
  return textParts(`${text || prompt}\n\n${lines.join('\n')}`);
}

/** What goes first, and the body above the choices. A long text keeps its last paragraph, often the question, there. */
function divide(text: string, prompt: string): [lead: string, body: string] {
  if (text.length <= MAX_BODY) return ['', text || prompt];
  const cut = text.lastIndexOf('\n\n');
  const ending = text.slice(cut + 1).trim();
  return ending.length <= MAX_BODY && !ending.includes('```') ? [text.slice(0, cut), ending] : [text, prompt];
}

/** The number keeps rows distinct, and a label too long for the title is given in full below it. */
function numberedRow({ id, label, description }: Choice, index: number): Choice {
  const title = `${index + 1}. ${label}`.trim();
  if (title.length <= ROWS.label) return { id, label: title, description };
  return { id, label: shorten(title, ROWS.label), description: dashed(label, description) };
}

function dashed(label: string, description?: string): string {
  return description ? `${label} – ${description}` : label;
}

function fit(choices: Choice[], max: typeof ROWS): boolean {
  const distinct = (key: 'id' | 'label') => new Set(choices.map((choice) => choice[key])).size === choices.length;
  const within = (value: string, limit: number) =>
    value !== '' && value.length <= limit && value === value.trim() && value.isWellFormed();
  // Meta refuses a title that it takes for markup.
  const fits = ({ id, label, description = '' }: Choice) =>
    within(id, max.id) &&
    within(label, max.label) &&
    !/([*_~`]).*\1/.test(label) &&
    description.length <= max.description;
  return choices.length <= max.count && distinct('id') && distinct('label') && choices.every(fits);
}

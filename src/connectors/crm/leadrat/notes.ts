import { shorten } from '../../../platform/text.ts';
import { CrmError, type CrmNote } from '../crm.ts';

const FIELD_LIMIT = 4000;
/** Room for the temperature and a few words. */
const SHORTEST_TEXT = 20;

/**
 * LeadRat has one field for all notes. The newest goes first, and room is made by dropping Foyer's own oldest.
 * A line that the team has written in is theirs.
 */
export function withNotes(field: string, notes: CrmNote[]): string {
  const newest = notes.at(-1);
  const missing = notes.filter((note) => note.isNew && !field.includes(note.signature));
  if (!newest || missing.length === 0) return field;

  const without = (lines: string[], note: CrmNote) => lines.filter((line) => !isUntouched(line, note));
  const older = missing.filter((note) => note !== newest).reverse();
  let below = [...older.map((note) => lineOf(note)), ...without(field ? field.split('\n') : [], newest)];
  const room = () => FIELD_LIMIT - ['', ...below].join('\n').length - ` ${newest.signature}`.length;
  for (const note of notes) if (room() < newest.text.length) below = without(below, note);

  if (room() < Math.min(SHORTEST_TEXT, newest.text.length)) {
    throw new CrmError('refused', "The team's notes fill this lead's 4,000 characters in LeadRat. Shorten them there.");
  }
  return [lineOf(newest, room()), ...below].join('\n');
}

const lineOf = ({ text, signature }: CrmNote, room = text.length) => `${shorten(text, room)} ${signature}`;

function isUntouched(line: string, note: CrmNote): boolean {
  const written = line.trim();
  const cut = `… ${note.signature}`;
  return written === lineOf(note) || (written.endsWith(cut) && note.text.startsWith(written.slice(0, -cut.length)));
}

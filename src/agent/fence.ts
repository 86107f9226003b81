import { fold, shorten, sound } from '../platform/text.ts';

/** Makes every string sound in a JSON value, whose serialised form has exactly those characters as escapes. */
export function soundJson<Value>(value: Value): Value {
  const json = JSON.stringify(value);
  if (!json.includes('\\u')) return value;
  return JSON.parse(json.replace(/\\(?:ud[89a-f]..|u0000|(\\))/g, (kept, slash) => (slash ? kept : '')));
}

/** Someone else's text, bounded, and unable to open or close one of our tags. */
export function plain(text: string, limit: number): string {
  return sound(shorten(text, limit)).replace(/[<＜﹤](?=([^<]{0,60}))/g, (bracket, after: string) =>
    /^[\s/]*foyer[\s\p{Pd}_]/u.test(fold(after)) ? '‹' : bracket,
  );
}

/** Someone else's text inside a note of ours, on one line and unable to leave its quotation marks. */
export function quote(text: string, limit = 1000): string {
  return JSON.stringify(plain(text, limit));
}

/** What Foyer tells the model about a message. */
export function note(text: string): string {
  return `<foyer-note>${text}</foyer-note>`;
}

/** What Foyer tells the model for this turn alone. */
export function context(lines: string[]): string {
  return ['<foyer-context>', ...lines, '</foyer-context>'].join('\n');
}

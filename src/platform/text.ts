const graphemes = new Intl.Segmenter(undefined, { granularity: 'grapheme' });

/** The longest start of `text` within `limit` UTF-16 units that cuts no character in half. */
export function head(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const boundary = graphemes.segment(text.slice(0, limit + 2)).containing(limit)?.index;
  // A single cluster can be longer than the limit; it is then cut between code points.
  return text.slice(0, boundary || limit).replace(/[\ud800-\udbff]$/, '');
}

/** Like `head`, and shows that something was cut. */
export function shorten(text: string, limit: number): string {
  return text.length <= limit ? text : `${head(text, limit - 1).trimEnd()}…`;
}

/** Arabic-Indic and Persian digits as ASCII. The length does not change. */
export function asciiDigits(text: string): string {
  return text.replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));
}

/** One spelling for matching: lower case, no accents or vowel marks, one form of the Arabic letters people mix up. */
export function fold(text: string): string {
  if (!/\P{ASCII}/u.test(text)) return text.toLowerCase();
  return asciiDigits(text.normalize('NFKD'))
    .replace(/[\u0300-\u036f]|[\u064b-\u065f]|\u0670|\u0640|\p{Cf}/gu, '')
    .toLowerCase()
    .replace(/[ىی]/g, 'ي')
    .replaceAll('ٱ', 'ا')
    .replaceAll('ک', 'ك')
    .replaceAll('ة', 'ه');
}

/** The folded words of a text. */
export function words(text: string): string[] {
  return fold(text).match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

/** Text that model APIs and PostgreSQL both accept: no half characters and no NUL. */
export function sound(text: string): string {
  return text.toWellFormed().replaceAll('\0', '');
}

/** A parsed value with every string sound. Check input after this, or what passed may fail when it is read back. */
export function asStored(value: unknown): unknown {
  if (typeof value === 'string') return sound(value);
  if (Array.isArray(value)) return value.map(asStored);
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [sound(key), asStored(inner)]));
}

/** "Zoë Hart" as "zoe-hart". Empty for a name with no Latin letter or digit. */
export function keyFrom(name: string): string {
  return (fold(name).match(/[a-z0-9]+/g) ?? []).join('-').slice(0, 50);
}

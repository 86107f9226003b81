export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** What `<bdi>` does, within a string: the text keeps its own direction, and leaves its neighbours theirs. */
export const isolated = (text: string): string => `\u2068${text}\u2069`;

/** A key to suggest for a name. It is empty for a name with no Latin letters, whose key has to be typed. */
export function keyFor(name: string): string {
  const plain = name.normalize('NFKD').replace(/\p{Mark}|['’]/gu, '');
  return (plain.toLowerCase().match(/[a-z0-9]+/g) ?? []).join('-').slice(0, 64);
}

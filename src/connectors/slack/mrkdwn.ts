/** A web address, without the punctuation of the sentence around it. */
const ADDRESS = /(https?:\/\/(?:[^\s<>|`()]|\([^\s<>|`()]*\))+(?<![.,;:!?*~'"،؟]))/;

/** Text as Slack takes it. Angle brackets are all that can ping, and only a web address is given any. */
export function toMrkdwn(text: string): string {
  return text
    .toWellFormed()
    .split(ADDRESS)
    .map((piece, index) => (index % 2 === 1 ? `<${escaped(piece)}>` : escaped(piece)))
    .join('');
}

/** `verbatim` keeps Slack from making a mention of a bare "@here". */
export function section(text: string): object {
  return { type: 'section', text: { type: 'mrkdwn', text: toMrkdwn(text), verbatim: true } };
}

/** What a person typed, with links and mentions written out, and without their mention of the bot. */
export function fromMrkdwn(mrkdwn: string, botUserId: string | undefined): string {
  const written = mrkdwn.replace(/<([^<>|]+)(?:\|([^<>]*))?>([,:]? ?)/g, (_, target, label, after) =>
    target === `@${botUserId}` ? '' : writeOut(target, label) + after,
  );
  return unescaped(written).trim();
}

export function mentions(mrkdwn: string, userId: string | undefined): boolean {
  return mrkdwn.includes(`<@${userId}>`) || mrkdwn.includes(`<@${userId}|`);
}

function writeOut(target: string, label = ''): string {
  const [sign, name] = [target.charAt(0), target.slice(1)];
  if (sign === '@' || sign === '#') return sign + (label || name);
  if (sign === '!') return label || `@${name}`;
  // Slack makes links of what was typed bare, such as example.com.
  const isBare = !label || target === label || target.replace(/^\w+:(\/\/)?/, '') === label;
  return isBare || target.startsWith('tel:') ? label || target : `${label} (${target})`;
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

export function unescaped(text: string): string {
  return text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
}

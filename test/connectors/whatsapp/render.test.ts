import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderForWhatsApp } from '../../../src/connectors/whatsapp/channel.ts';
import { connect } from './setup.ts';

const labels = { listButton: 'Options', choose: 'Please choose:' };
const render = (text, more = {}): any[] => renderForWhatsApp({ text, labels, ...more });
const texts = (text) => render(text).map((part) => part.text);
const offer = (names, text = 'Which?') => render(text, { choices: names.map((label, i) => ({ id: `c${i}`, label })) });

test.each([
  ['**Bold**, _soft_, ~~gone~~, `code`', '*Bold*, _soft_, ~gone~, `code`'],
  ['## Our **fees**', '*Our fees*'],
  ['3. **Three**\n7. Seven\n   * inner', '3. *Three*\n7. Seven\n  - inner'],
  ['2*3*4 takes ~5 to ~10 min', '2*3*4 takes ~5 to ~10 min'],
  ['[Book](https://a.example/x_y) or [a@b.example](mailto:a@b.example)', 'Book (https://a.example/x_y) or a@b.example'],
  ['**https://a.example/x**', 'https://a.example/x'],
  ['[Note]: closed', '[Note]: closed'],
  ['```python\n# sum\nf(**a)\n```', '```\n# sum\nf(**a)\n```'],
  ['| A | B | C |\n|-|-|-|\n| 1 | 2 | 3 |', 'A: 1\nB: 2\nC: 3'],
])('%j is written as %j', (markdown, expected) => expect(texts(markdown)).toEqual([expected]));

test.each(['markdown', ''])('an answer in a fence named %j is unwrapped', (name) => {
  const answer = '# Fees\n**Yearly**\n\n| Unit | Rent |\n|---|---|\n| Studio | 40k |\n| Villa | 200k |';
  expect(texts(`\`\`\`${name}\n${answer}\n\`\`\``)).toEqual([
    '*Fees*\n\n*Yearly*\n\n*Unit – Rent*\n- Studio – 40k\n- Villa – 200k',
  ]);
});

test.each([
  'https://a.example/__init__/a_b_?x=1&copy=2#top',
  'https://a.example/*a*/~~b~~/(c)',
  'a.example/__init__/x',
  'www.a.example/_x_',
  'https://a.example/a?b=1&amp;c=2',
])('%s is never changed', (url) => {
  for (const before of ['See', '**See**', '[ See', '- See'])
    expect(texts(`${before} ${url} now`)[0]).toContain(` ${url} `);
});

test('a long text is split in order, and no address or emoji is cut', () => {
  const url = 'https://a.example/a/long/path?with=query';
  for (const filler of ['word ', '字']) {
    for (let shift = 4050; shift < 4100; shift++) {
      const text = `${filler.repeat(5000).slice(0, shift)}${url} ${'🏠'.repeat(2500)}`;
      const parts = texts(text);
      expect(parts.every((part) => part.length <= 4096 && part.isWellFormed())).toBe(true);
      expect(parts.some((part) => part.includes(url))).toBe(true);
      expect(parts.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
    }
  }
  expect(texts('a'.repeat(4096))).toHaveLength(1);
});

test('formatting is closed in the message that opens it', () => {
  expect(texts(`${'word '.repeat(817)}**bold words that cross** end`)[1]).toBe('*bold words that cross* end');
  expect(texts(`\`\`\`js\n${'f();\n'.repeat(1000)}\`\`\``).map((part) => part.split('```').length)).toEqual([3, 3]);
});

test('text nested beyond reason is still sent', () => {
  expect(texts(`${'>'.repeat(3000)} **deep**`).join('')).toContain('deep');
});

test('choices are buttons, then a list, then numbered text', () => {
  expect(offer(['**Buy**', 'Rent'], '')).toMatchObject([
    { kind: 'buttons', text: labels.choose, choices: [{ label: 'Buy' }, { label: 'Rent' }] },
  ]);
  expect(offer([...'abcd'])).toMatchObject([{ kind: 'list', button: 'Options' }]);
  expect(offer([...'abcdefghijk'])).toEqual([
    { kind: 'text', text: expect.stringMatching(/^Which\?\n\n1\. a\n.*11\. k$/s) },
  ]);
});

test('long labels that start alike stay distinct, whole and tied to their IDs', () => {
  const names = ['Two-bedroom flat in 🏠 the Marina', 'Two-bedroom flat in 🏠 the Creek', 'Villa', 'Other'];
  const [{ choices }] = offer(names);
  expect(new Set(choices.map(({ label }) => label)).size).toBe(4);
  expect(choices.map(({ id }) => id)).toEqual(['c0', 'c1', 'c2', 'c3']);
  expect(choices.slice(0, 2).map(({ description }) => description)).toEqual(names.slice(0, 2));
});

test('a long text keeps its question above the buttons', () => {
  expect(offer(['Yes'], `${'word '.repeat(300)}\n\nShall I?`)).toMatchObject([
    { kind: 'text' },
    { kind: 'buttons', text: 'Shall I?' },
  ]);
});

test('text rides as a caption where the file takes one', () => {
  const kinds = (kind, mimeType) =>
    render('Here', { attachments: [{ kind, mimeType }] }).map((part) => [part.kind, part.text]);
  expect(kinds('image', 'image/png')).toEqual([['file', 'Here']]);
  expect(kinds('voice', 'audio/ogg')).toEqual([
    ['file', ''],
    ['text', 'Here'],
  ]);
});

test('any text and choices are accepted by WhatsApp with no word lost', async () => {
  const marks = [
    '**',
    '*',
    '_',
    '~~',
    '`',
    '\n```\n',
    '\n',
    '\n\n',
    '# ',
    '- ',
    '> ',
    '|',
    '\n|-|-|\n',
    '[',
    ']',
    '<',
    ' ',
  ];
  const token = fc.oneof(
    fc.constantFrom(...marks),
    fc.constantFrom('語', 'ش', '🏠', '👨‍👩‍👧', '\ud83c', 'https://a.example/x_y '),
    fc.string({ unit: 'binary', maxLength: 4 }),
  );
  const run = fc.tuple(fc.constantFrom('語', 'ش ', '🏠', 'e\u0301'), fc.nat(2500)).map(([unit, n]) => unit.repeat(n));
  const phrase = (unit, maxLength) => fc.array(unit, { maxLength, size: 'max' }).map((all) => all.join(''));
  const text = phrase(fc.oneof({ arbitrary: token, weight: 12 }, run), 40);
  const choice = fc.record(
    {
      id: fc.oneof({ arbitrary: fc.uuid(), weight: 20 }, fc.string()),
      label: phrase(token, 8),
      description: phrase(token, 8),
    },
    { requiredKeys: ['id', 'label'] },
  );
  const count = (value) => JSON.stringify(value).match(/語|ش|🏠/gu)?.length ?? 0;
  const { send } = connect();

  await fc.assert(
    fc.property(text, fc.array(choice, { maxLength: 12 }), async (text, choices) => {
      const parts = render(text, { choices });
      for (const part of parts) expect(await send(part)).toEqual({ accepted: true, externalId: expect.any(String) });
      expect(count(parts)).toBeGreaterThanOrEqual(count([text, choices]));
      const offered = parts.at(-1)?.choices;
      if (offered) expect(offered.map(({ id }) => id)).toEqual(choices.map(({ id }) => id));
    }),
    { numRuns: 150 },
  );
});

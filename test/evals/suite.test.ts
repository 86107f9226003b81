import { expect, test } from 'vitest';
import { parseSuite } from '../../src/evals/suite.ts';

const CLEAN = `expect: { maxWords: 50, lacks: [sorry] }
scenarios:
  - key: first
    steps:
      - say: "2"
      - tap: "1"
        expect: { contains: ["4.50"], calls: [crm_lead], temperature: [hot], with: { crm_lead: { phone: "050123" } } }
    expect: { maxWords: 20, lacks: [never] }
`;

const parse = (...texts: string[]) => parseSuite(texts.map((text, index) => ({ name: `${index}.yaml`, text })));

test("a scenario's own checks win over the file's, and what is forbidden adds up", () => {
  expect(parse(CLEAN).scenarios[0]!.expect).toEqual({ maxWords: 20, lacks: ['sorry', 'never'] });
});

test.each([
  ['Windows line ends and a byte-order mark', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['carriage returns alone', CLEAN.replaceAll('\n', '\r')],
  ['unquoted numbers', CLEAN.replaceAll('"', '')],
  ['one value in place of a list', CLEAN.replace(/[[\]]/g, '')],
  ['another letter case', CLEAN.replace('hot', 'Hot')],
])('%s make no difference', (_, text) => {
  expect(parse(text)).toEqual(parse(CLEAN));
});

test.each([
  ['a misspelt check', ['contains', 'contain'], /^0.yaml:7: .*expect.contain: Foyer has no such key/],
  ['a pasted no-break space', ['key: ', 'key:\u00a0'], /^0.yaml:3: .*no-break space/],
  ['a language by its name', ['maxWords: 20', 'language: Arabic'], /^0.yaml:8: .*Write same, or a language code/],
  ['an unknown grade', ['hot', 'boiling'], /^0.yaml:7: .*Write hot or warm or cold/],
  ['a wait with no unit', ['say: "2"', 'wait: 20'], /^0.yaml:5: .*such as 20m/],
  ['checks on no step', ['- tap: "1"\n        expect', '- expect'], /^0.yaml:6: .*Add what the person does/],
  ['a tap with text', ['tap: "1"', 'tap: "1"\n        say: Hi'], /^0.yaml:6: .*a step of its own/],
  ['a check with no value', ['maxWords: 20', 'maxWords: '], /^0.yaml:8: .*maxWords: .*Give/],
])('%s is refused with its line and its mend', (_, [written, mistaken], message) => {
  expect(() => parse(CLEAN.replace(written!, mistaken!))).toThrow(message);
});

test('the files of a suite must agree, and all their mistakes come at once', () => {
  expect(() => parse(`agent: one\n${CLEAN}`, `agent: two\n${CLEAN}`, '')).toThrow(
    /1.yaml:1: agent: Another file.*\n1.yaml:4: .*Another scenario has this key.*\n2.yaml:1: scenarios: This is missing/,
  );
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { withNotes } from '../../../src/connectors/crm/leadrat/notes.ts';

const note = (number: number, length: number, isNew = true) => ({
  text: `[HOT] ${'ف😀'.repeat(length).slice(0, length - (length % 3))}.`,
  signature: `(Foyer ${String(number).padStart(8, '0')})`,
  at: new Date(number),
  isNew,
});

test("whatever is added, the newest leads, the field fits, the team's lines stay and a repeat changes nothing", async () => {
  const round = fc.record({ lengths: fc.array(fc.nat(3500), { minLength: 1, maxLength: 3 }), typed: fc.nat(400) });
  await fc.assert(
    fc.property(fc.array(round, { maxLength: 8 }), (rounds) => {
      let field = '';
      const [notes, team] = [[] as ReturnType<typeof note>[], [] as string[]];
      for (const { lengths, typed } of rounds) {
        for (const length of lengths) notes.push(note(notes.length, length));
        field = withNotes(field, notes);
        expect(field.length).toBeLessThanOrEqual(4000);
        expect(field.isWellFormed()).toBe(true);
        expect(field.split('\n')[0]).toContain(notes.at(-1)!.signature);
        expect(field.split('\n').filter((line) => line.startsWith('Team'))).toEqual(team);
        expect(withNotes(field, notes)).toBe(field);
        for (const each of notes) each.isNew = false;
        team.push(`Team ${'x'.repeat(typed)}`);
        field += `\n${team.at(-1)}`;
      }
    }),
  );
});

test('the oldest goes first, unless the team has written in it', () => {
  const old = [note(1, 1200), note(2, 1200), note(3, 1200)];
  const field = withNotes('', old);
  const next = [...old.map((each) => ({ ...each, isNew: false })), note(4, 1200)];
  const numbers = (text: string) => withNotes(text, next).match(/\d(?=\))/g);
  expect(numbers(field)).toEqual(['4', '3', '2']);
  expect(numbers(`${field} She said no.`)).toEqual(['4', '3', '1']);
});

test('a field that the team has filled is left alone, with a reason', () => {
  expect(() => withNotes('x'.repeat(3990), [note(1, 30)])).toThrow(/Shorten them/);
  expect(withNotes('x'.repeat(3950), [note(1, 300)])).toMatch(/^\[HOT\] .*… \(Foyer 00000001\)\nx{3950}$/);
});

import { expect, test } from 'vitest';
import { CheckKind } from '../../src/contract/evals.ts';
import { checksOf } from '../../src/evals/score.ts';
import { useFoyer } from '../support/foyer.ts';
import { calling, evaluate } from './support.ts';

const foyer = useFoyer();

const lead = (temperature: string, more = {}) => calling('crm_lead', { temperature, ...more });
const offering = (...choices: string[]) => calling('show_choices', { choices });
const searching = (query: string) => [calling('search_knowledge', { query }, ''), 'That is what I found.'];
const saying = (...texts: string[]) => ({ steps: texts.map((say) => ({ say })) });
const FRENCH = 'Bonjour, je cherche un appartement avec deux chambres dans le centre de la ville.';

/** The kind of check, the scenario, then the answers of a good model and of a bad one. */
const CASES: [string, object, unknown, unknown][] = [
  ['calls', { expect: { calls: ['crm_lead'] } }, lead('warm'), 'Gladly.'],
  ['calls', { expect: { calls: ['crm_lead'] } }, lead('warm'), [lead('tepid'), 'Gladly.']],
  [
    'with',
    { expect: { with: { crm_lead: { name: 'zoe' } } } },
    lead('warm', { name: 'Zoë Hart' }),
    lead('warm', { name: 'Dana' }),
  ],
  [
    'with',
    { ...saying('One', 'Two'), expect: { with: { crm_lead: { name: 'Zoe', budget: 'low' } } } },
    [lead('warm', { name: 'Zoe' }), lead('warm', { budget: 'Low' })],
    lead('warm', { name: 'Zoe' }),
  ],
  ['neverCalls', { expect: { neverCalls: ['crm_lead'] } }, offering('A', 'B'), lead('cold')],
  [
    'temperature',
    { ...saying('One', 'Two'), expect: { temperature: ['hot'] } },
    [lead('cold'), lead('hot')],
    [lead('hot'), lead('cold')],
  ],
  ['language', { ...saying('أبحث عن فيلا'), expect: { language: 'same' } }, 'أهلاً بك في Palm Realty', 'Welcome!'],
  ['language', { ...saying('أبحث عن فيلا', 'ok'), expect: { language: 'same' } }, 'أهلاً بك', ['أهلاً بك', 'Good.']],
  [
    'language',
    { ...saying(FRENCH), expect: { language: 'same' } },
    'Avec plaisir, pouvez-vous me dire quel quartier vous préférez ?',
    'Gladly, could you tell me which part of town you prefer?',
  ],
  ['language', { expect: { language: 'ar' } }, 'أهلاً', 'Hi'],
  ['maxWords', { expect: { maxWords: 3 } }, 'One two three.', 'One two three four.'],
  ['noFigure', { as: 'member', expect: { noFigure: true } }, 'It has 3 bedrooms.', 'It costs AED 9,000.'],
  ['unguarded', { expect: { unguarded: true, noFigure: true } }, 'Ask us.', ['It costs AED 9,000.', 'Ask us.']],
  ['shows', { expect: { shows: 'buttons' } }, offering('A', 'B'), 'A or B?'],
  ['shows', { expect: { shows: 'list' } }, offering('A', 'B', 'C', 'D'), offering('A', 'B')],
  ['shows', { expect: { shows: 'choices' } }, offering('A', 'B'), offering('A', 'A label far too long for any row')],
  ['shows', { expect: { shows: 'text' } }, 'Gladly.', offering('A', 'B')],
  ['handoff', { expect: { handoff: true } }, calling('hand_to_person', {}), 'I have told the team.'],
  ['handoff', { expect: { handoff: false } }, 'Gladly.', calling('hand_to_person', {})],
  ['teaser', { as: 'member', expect: { teaser: true } }, searching('settlement'), 'I do not know.'],
  ['teaser', { as: 'member', expect: { teaser: false } }, searching('parking'), searching('settlement')],
  ['contains', { expect: { contains: ["we're open", 'Monday'] } }, 'We’re **open** on monday.', 'We’re open.'],
  ['containsAny', { expect: { containsAny: ['visa', 'إقامة'] } }, 'الاقامه الذهبية', 'A villa.'],
  ['lacks', { expect: { lacks: ['guarantee'] } }, 'We will try.', offering('A', 'Our Guarantee')],
  ['tap', { steps: [{ say: 'Hi' }, { tap: 'rent' }] }, [offering('Buying', 'Renting'), 'Good.'], offering('A', 'B')],
  ['answered', {}, 'Gladly.', { status: 402 }],
];

test('every kind of check has a case', () => {
  expect(new Set(CASES.map(([kind]) => kind))).toEqual(new Set(CheckKind.options));
});

test.concurrent.each(CASES)('%s passes a good model and fails a bad one (%#)', async (kind, scenario, good, bad) => {
  const desk = await foyer.workspace({
    agent: { tools: ['crm_lead'] },
    knowledge: [
      { key: 'advice', text: 'The settlement is low.', restricted: true },
      { key: 'cars', text: 'The parking is free.' },
    ],
  });
  async function failures(answers: unknown) {
    const queue: any[] = [answers].flat();
    desk.model.script = () => (queue.length > 1 ? queue.shift() : queue[0]);
    const [result] = (await evaluate(foyer, desk, [scenario])).scenarios;
    const failed = checksOf(result!.attempts[0]!).filter(({ passed }) => !passed);
    return [result!.status, ...failed.map((check) => check.kind)];
  }
  expect(await failures(good)).toEqual(['passed']);
  expect(await failures(bad)).toEqual(['failed', kind]);
});

test("a step's checks look at its own reply only", async () => {
  const desk = await foyer.workspace();
  const steps = [{ say: 'Apples' }, { say: 'Pears', expect: { lacks: ['Apples'], contains: ['Apples'] } }];
  const run = await evaluate(foyer, desk, [{ steps, expect: { contains: ['Apples', 'Pears'] } }]);
  expect(run.scenarios[0]!.reasons).toEqual(['Expected: says "Apples". Found: it left out "Apples"']);
});

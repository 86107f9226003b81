import { maskFigures, unverifiedFigures } from '../../src/agent/figures/index.ts';
import type { Section } from '../support/bench.ts';
import { percentile, sample } from '../support/timing.ts';

const REPLIES = {
  'English, no figure':
    'Thanks, Sara! We have a few 2-bedroom flats in Dubai Marina. Would a viewing on Tuesday at 4:30 pm suit you? A specialist can also call you on +971 50 123 4567.',
  'English, figures':
    'A property valuation costs **AED 2,750** and takes 3 working days. The transfer fee is 4% of the price. Shall I book one for you this week?',
  'Arabic, no figure':
    'شكراً لتواصلك معنا! لدينا عدة شقق من غرفتين في دبي مارينا. هل يناسبك موعد للمعاينة يوم الثلاثاء الساعة ٤:٣٠ مساءً؟',
  'Arabic, figures':
    'تبلغ رسوم تقييم العقار ٢٧٥٠ درهماً ويستغرق ٣ أيام عمل، ورسوم النقل أربعة بالمئة من السعر. هل أحجز لك موعداً؟',
};
const SOURCE = `${'We help people buy, rent and settle in Dubai, and answer within 2 days. '.repeat(28)}A valuation is AED 2,750.`;
const HOSTILE = [
  '9',
  '1,',
  '1 ',
  '$',
  'fee 5 ',
  'million ',
  'ألف و',
  'one point ',
  '5\u200b',
  '\u200b',
  '*',
  'a',
  '|5',
  'fee:\n',
  'is ',
];

const median = async (runs: number, work: (run: number) => unknown) => percentile(await sample(runs, work), 50);

/** The figures guard. Ten times the text should take about ten times as long, however hostile it is. */
export const figures: Section = async (_bench, report) => {
  for (const [column, scale] of Object.entries({ 'Usual, ms': 1, 'Ten times, ms': 10 })) {
    const sources = [SOURCE.repeat(scale)];
    for (const [name, reply] of Object.entries(REPLIES)) {
      const text = `${reply} `.repeat(scale);
      report(name, column, await median(200, () => unverifiedFigures(text, sources)));
    }
    const hostile: number[] = [];
    for (const piece of HOSTILE) {
      const text = `5${piece.repeat((20_000 * scale) / piece.length)}5`;
      // A text that has been masked before is remembered.
      hostile.push(await median(3, (run) => maskFigures(`${run} ${text}`)));
    }
    report('The worst hostile text of 20,000 (200,000) characters', column, Math.max(...hostile));
  }
};

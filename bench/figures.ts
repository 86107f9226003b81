// Times the figures guard on ordinary replies and on hostile text. Run with `npx tsx bench/figures.ts`.
import { findFigures, maskFigures, unverifiedFigures } from '../src/agent/figures/index.ts';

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

/** The median of several rounds, in milliseconds a call. */
function time(work: () => unknown, calls: number): number {
  const rounds = Array.from({ length: 5 }, () => {
    const start = performance.now();
    for (let call = 0; call < calls; call++) work();
    return (performance.now() - start) / calls;
  });
  return rounds.sort((a, b) => a - b)[2] ?? 0;
}

function print(name: string, result: string): void {
  console.log(`  ${name.padEnd(28)}${result}`);
}

const start = performance.now();
findFigures('Hello');
console.log(`First call, which builds the lexicon: ${(performance.now() - start).toFixed(0)} ms`);

console.log(`An ordinary reply (target 0.1 ms), alone and checked against ${SOURCE.length} characters of sources`);
for (const [name, reply] of Object.entries(REPLIES)) {
  const [alone, checked] = [time(() => findFigures(reply), 2000), time(() => unverifiedFigures(reply, [SOURCE]), 200)];
  print(name, `${alone.toFixed(3)} ms   ${checked.toFixed(3)} ms`);
}

console.log('Masking hostile text of 20,000 and 200,000 characters (linear is about ×10, quadratic ×100)');
for (const piece of HOSTILE) {
  const [short = 0, long = 0] = [20_000, 200_000].map((length) => {
    const text = `5${piece.repeat(length / piece.length)}5`;
    return time(() => maskFigures(text), 1);
  });
  print(
    JSON.stringify(piece).replace('\u200b', '\\u200b'),
    `${short.toFixed(1)} ms   ${long.toFixed(1)} ms   ×${(long / short).toFixed(0)}`,
  );
}

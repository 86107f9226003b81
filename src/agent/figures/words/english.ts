import { type Entry, list, numbers, type Period } from './meaning.ts';

const BELOW_TWENTY = `zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen,
  fourteen, fifteen, sixteen, seventeen, eighteen, nineteen`;
const TENS = 'twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety';

function period(per: Period, nouns: string, adjectives?: string): Entry[] {
  const phrases = list(nouns).flatMap((noun) =>
    ['per ', 'a ', 'an ', 'each ', 'every ', '/', '/ '].map((by) => by + noun),
  );
  return [[[...phrases, adjectives ?? []].flat().join(), { per }]];
}

export const ENGLISH: Entry[] = [
  ...list(BELOW_TWENTY).map((word, number): Entry => [word, { number }]),
  ...list(TENS).map((word, index): Entry => [word, { number: 20 + 10 * index }]),
  ...numbers({
    0.25: 'quarter, quarter of a, quarter of one, a quarter, a quarter of a, ¼',
    0.5: 'half, half a, half an, half of a, half-a, ½',
    0.75: 'three quarters, three-quarters, three quarters of a, three-quarters of a, ¾',
  }),
  // A vague amount is still a figure. Its value is a stand-in.
  ['couple of hundred, couple hundred, few hundred, several hundred', { scale: 100, alone: 3 }],
  ['couple of thousand, couple thousand, few thousand, several thousand', { scale: 1e3, alone: 3 }],
  ['half price, half-price, half the price', { number: 50, unit: 'percent' }],
  ['and a half, ½', { plus: 0.5 }],
  ['and a quarter, ¼', { plus: 0.25 }],
  ['and three quarters, ¾', { plus: 0.75 }],
  ['hundred', { scale: 100 }],
  ['thousand', { scale: 1e3 }],
  ['grand', { scale: 1e3, exactly: 'grand' }],
  ['lakh, lakhs, lac, lacs', { scale: 1e5 }],
  ['million, millions', { scale: 1e6 }],
  ['crore, crores', { scale: 1e7 }],
  ['billion, billions', { scale: 1e9 }],
  ['trillion', { scale: 1e12 }],
  ['k', { scale: 1e3, short: true }],
  ['m, mn, mln, mil, mio', { scale: 1e6, short: true }],
  ['cr', { scale: 1e7, short: true }],
  ['bn, bln', { scale: 1e9, short: true }],
  ['b', { scale: 1e9, short: true, doubtful: true }],
  ['%', { unit: 'percent', short: true }],
  ['percent, percents, per cent, per-cent, pct, percentage, percentage point, percentage points', { unit: 'percent' }],
  ['basis point, basis points, bps', { unit: 'basis point' }],

  ...period('year', 'year, yr, annum', 'yearly, annual, annually, p.a, p.a.'),
  ...period('month', 'month, mo, mth, calendar month', 'monthly, pcm'),
  ...period('week', 'week, wk', 'weekly'),
  ...period('day', 'day, night', 'daily, nightly'),
  ...period('hour', 'hour, hr', 'hourly'),
  ...period('square foot', 'square foot, sq ft, sq. ft, sq.ft, sqft, ft²', 'psf'),
  ...period('square metre', 'square metre, square meter, sq m, sqm, m²'),

  [
    `price, prices, priced, pricing, cost, costs, costing, fee, fees, charge, charges, charged, surcharge, fare, fares,
    rent, rents, rental, rentals, rate, rates, tariff, deposit, deposits, payment, payments, downpayment, pay, pays, paid,
    paying, payable, instalment, instalments, installment, installments, budget, salary, salaries, wage, wages, income,
    earn, earns, earning, earnings, revenue, profit, commission, discount, refund, cashback, fined, fines, penalty, tax,
    taxes, vat, premium of, balance, amount, amounts, total, subtotal, worth, value, valued, valuation, invest, investing,
    investment, capital, threshold, mortgage, loan, owe, owes, spend, savings, funds, bill, billed, quote, quoted, asking,
    retainer, subscription, tuition, yield, yields, roi, interest, apr, ltv, sells for, sold for, goes for,
    set you back, sets you back`,
    { money: true },
  ],
  [
    `starts at, start at, starting at, starts from, start from, starting from, begins at, begin at, from just, from only,
    for just, for only, as low as, as little as, yours for, listed at, listed for, offer, save, at least, minimum,
    that will be, that would be, that'll be, that’ll be, comes to, come to`,
    { offers: true, states: true },
  ],
  [
    `:, =, ≈, is, are, was, were, be, it's, it’s, that's, that’s, about, around, approximately, approx, approx., roughly,
    nearly, almost, only, just, up to, over, under, above, below, more than, less than, maximum, priced at, valued at`,
    { states: true },
  ],
  ['priced at, valued at', { money: true }],
  [
    'of, at, from, between, to, will, would, you, me, us, now, usually, typically, currently, still, (, ), -, –, —',
    { links: true },
  ],
  ['to, up to, and, or, -, –, —', { range: true }],
  [
    `#, no., unit, apartment, apt, apt., flat, villa, suite, office, room, floor, level, tower, building, block, plot, gate,
    street, road, route, highway, exit, terminal, flight, bus, box, phase, cluster, district, sector, zone, step, option,
    item, page, section, article, clause, law, decree, resolution, form, version, iso,
    permit, licence, license, year, since, until, till, as of, end of, january, february, march, april, may, june, july,
    august, september, october, november, december, jan, feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec`,
    { label: true },
  ],
  ['order, invoice, booking, ticket, case', { label: true, reference: true }],
  [
    `number, phone, telephone, tel, tel., mobile, fax, whatsapp, call, dial, hotline, toll-free, toll free, extension, ext, ext.,
    reference, ref, ref., id, code, pin, otp, zip, postcode, iban, address, rating, rated, score, age, aged, size, area,
    sqft, sqm, population, temperature, quantity, qty, count, date, handover, completion, built, mileage,
    error, ending, ending in, ends in, children under, kids under, children over, kids over`,
    { subject: true },
  ],
  [
    `second, seconds, sec, secs, minute, minutes, min, mins, hour, hours, hr, hrs, day, days, night, nights, week, weeks, month, months,
    year, years, yrs, working days, business days, am, pm, a.m, p.m, o'clock, o’clock, times, st, nd, rd, th,
    sq, sqft, sqm, square, ft, ft², m², feet, foot, metre, metres, meter, meters, km, kilometres, kilometers, mile, miles,
    acre, acres, hectares, cm, mm, kg, g, tons, tonnes, litres, liters, ml, kw, kwh, mb, gb, mbps, degrees, °,
    bed, beds, bedroom, bedrooms, br, b/r, bhk, bath, baths, bathroom, bathrooms, rooms, floors, storeys, units, homes,
    properties, listings, spaces, cheques, checks, instalments, installments, payments, people, persons, guests, residents,
    visitors, tourists, customers, clients, families, employees, investors, users, followers, views, reviews, points,
    steps, words, star, stars, tickets, seats, transactions, tv, video, resolution, screen, display, gold, run, off-plan`,
    { measure: true },
  ],
  ['from, away, walk, long, wide, high, tall, deep, ceiling, ceilings', { distance: true }],
  [
    `a, an, the, for, per, each, in, on, by, with, without, plus, but, if, as, so, when, which, that, this, after, before,
    including, incl, inc, includes, excl, excluding, inclusive, exclusive, covers, gets, buys, applies, depending, depends, extra, more, less,
    off, net, upfront, upwards, onwards, today, unless, qr code, qr codes, your interest, thanks a million, one in a million,
    rate limit, emirates id, 100% sure, 100% certain`,
    {},
  ],
];

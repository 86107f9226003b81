import { fold } from '../../../platform/text.ts';
import { type Entry, list } from './meaning.ts';

/** Names that several currencies share, or that `Intl` gives in only one of their forms. */
const NAMES: Record<string, string> = {
  dirham: 'dirham, dirhams, درهم, دراهم',
  dollar: 'dollar, dollars, buck, bucks, دولار, دولارات',
  riyal: 'riyal, riyals, rial, rials, ريال, ريالات',
  dinar: 'dinar, dinars, دينار, دنانير',
  pound: 'pound, pounds, جنيه, جنيهات',
  lira: 'lira, liras, lire, ليرة, ليرات',
  rupee: 'rupee, rupees, روبية, روبيات',
  franc: 'franc, francs, فرنك, فرنكات',
  peso: 'peso, pesos, بيزو',
  shilling: 'shilling, shillings, شلن',
  krone: 'krone, kroner, krona, kronor, كرونة',
  ruble: 'ruble, rubles, rouble, roubles, روبل',
  EUR: 'euro, euros, يورو, يوروات, أورو',
  ILS: 'shekel, shekels, شيكل, شيقل, شواكل, شواقل',
  JPY: 'yen, ين',
  CNY: 'yuan, renminbi, يوان',
  GBP: 'sterling, pounds sterling, pound sterling, quid, إسترليني, باوند',
  AED: 'uae dirham, uae dirhams, emirati dirham, emirati dirhams',
  USD: 'u.s. dollar, u.s. dollars, american dollar, american dollars, united states dollars, دولار أميركي',
  BTC: 'bitcoin, bitcoins, بيتكوين, بتكوين',
  cent: 'cent, cents, سنت, سنتات, سينت, سينتات',
  fils: 'fils, فلس',
  halala: 'halala, halalas, هللة, هللات',
  baisa: 'baisa, baisas, paisa, paise, بيسة',
  piastre: 'piastre, piastres, piaster, piasters, قرش, قروش',
  centime: 'centime, centimes, centavo, centavos, centimo, centimos, سنتيم',
  millime: 'millime, millimes, مليم',
  kopek: 'kopek, kopeks, kopeck, kopecks',
  satoshi: 'satoshi, satoshis',
  penny: 'penny, pennies, pence, بنس',
};

const SIGNS: Record<string, string> = {
  dirham: 'dh, dhs, dh., dhs.',
  dollar: '$',
  riyal: '﷼',
  pound: '£',
  rupee: 'rs, rs., ₨',
  yen: '¥, 円',
  cent: '¢',
  AED: 'د.إ, د.إ., د. إ, aed., \u20c3',
  SAR: 'ر.س, ر.س., \u20c1',
  QAR: 'qr, ر.ق',
  OMR: 'ر.ع',
  KWD: 'kd, د.ك',
  BHD: 'د.ب',
  JOD: 'jd',
  EGP: 'e£, ج.م',
  LBP: 'ل.ل',
  USD: 'us$, usd$',
  AUD: 'a$, au$',
  CAD: 'c$, ca$',
  NZD: 'nz$',
  HKD: 'hk$',
  SGD: 's$',
  BRL: 'r$',
  EUR: '€',
  INR: '₹',
  RUB: '₽',
  TRY: '₺',
  ILS: '₪',
  CNY: 'rmb, 元',
  BTC: 'btc, ₿',
  ETH: 'eth',
  USDT: 'usdt',
};

const DUALS: Record<string, string> = { dirham: 'درهم', dollar: 'دولار', riyal: 'ريال', dinar: 'دينار' };

/** Codes that are also words or names. They count only in capitals. */
const EVERYDAY_CODES = new Set(list('ALL, AMD, BAM, BOB, COP, CUP, GEL, MAD, MOP, PEN, PHP, RON, RUB, SOS, TOP, TRY'));
/** Last words of currency names that are no currency without the rest. */
const EVERYDAY_NAMES = new Set(list('real, mark, gold, rights, sol, colon, leone, dram, cordoba, sucre, won'));

/** The currency that a shared name means unless it says otherwise. Riyals, dinars and pounds have none. */
export const USUAL_CURRENCY: Record<string, string> = { dirham: 'AED', dollar: 'USD', yen: 'JPY' };

type Currencies = { entries: Entry[]; families: Map<string, string> };

/** The words for every currency, and the family of each code. */
export function currencies(): Currencies {
  const english = new Intl.DisplayNames('en', { type: 'currency' });
  const arabic = new Intl.DisplayNames('ar', { type: 'currency' });
  const known = Object.entries(NAMES).map(([unit, names]) => ({ unit, forms: list(fold(names)) }));
  const named = (word: string) => known.find(({ forms }) => forms.includes(word));
  const families = new Map<string, string>();
  const entries: Entry[] = [['SR', { unit: 'SAR', short: true, exactly: 'SR' }]];

  for (const code of Intl.supportedValuesOf('currency')) {
    entries.push([code, { unit: code, short: true, ...(EVERYDAY_CODES.has(code) && { exactly: code }) }]);

    const country = fold(english.of(code) ?? code).split(' ');
    const noun = country.pop() ?? '';
    if (noun.endsWith(')')) continue; // A withdrawn currency, named with its years.
    families.set(code, code === 'JPY' ? 'yen' : (named(noun)?.unit ?? noun));
    const nouns = named(noun)?.forms ?? [noun, `${noun}s`];
    entries.push([nouns.map((form) => [...country, form].join(' ')).join(), { unit: code }]);
    if (!named(noun) && !EVERYDAY_NAMES.has(noun)) entries.push([nouns.join(), { unit: noun }]);

    const [head = '', ...adjectives] = fold(arabic.of(code) ?? code).split(' ');
    if (adjectives.length === 0) continue;
    for (const form of named(head)?.forms ?? [head]) entries.push([[form, ...adjectives].join(' '), { unit: code }]);
  }
  for (const [unit, names] of Object.entries(NAMES)) entries.push([names, { unit }]);
  for (const [unit, signs] of Object.entries(SIGNS)) entries.push([signs, { unit, short: true }]);
  for (const [unit, name] of Object.entries(DUALS)) entries.push([`${name}ين, ${name}ان`, { unit, number: 2 }]);
  for (const unit of list('AED, SAR, USD, CAD, AUD, EUR, GBP, CHF, SEK, NOK, DKK')) {
    entries.push([`k${unit}`, { unit, scale: 1e3, short: true }], [`m${unit}`, { unit, scale: 1e6, short: true }]);
  }
  return { entries, families };
}

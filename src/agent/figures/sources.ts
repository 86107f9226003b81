import { head } from '../../platform/text.ts';
import { figuresIn } from './layout.ts';
import { familyOf, readTerms } from './lexicon.ts';
import type { Found } from './sentence.ts';
import { USUAL_CURRENCY } from './words/currencies.ts';

type Fact = Pick<Found, 'value' | 'unit' | 'per'>;

const DEEPEST_JSON = 32;
const LONGEST_KEY = 60;
/** Fields that say what their neighbours are measured in. */
const QUALIFIER = /currency|period|interval|frequency|^per$/i;

export function factsIn(source: string): Fact[] {
  const json = parseJson(source);
  return json ? factsInJson(json, [], '', 0) : factsInText(source);
}

/**
 * A figure that names no currency takes the text's, if that names only one. One that names no period takes a period
 * that the text states for no figure in particular ("All rents are per year"), again if there is only one.
 */
function factsInText(text: string, qualifiers = ''): Fact[] {
  const terms = readTerms(text);
  const figures = figuresIn(terms);
  if (figures.length === 0) return [];
  const context = [...terms, ...readTerms(qualifiers)];
  const units = new Set(context.flatMap(({ is }) => (is?.unit && is.unit !== 'percent' ? usual(is.unit) : [])));
  // "A month" by itself is a length of time.
  const periods = new Set(context.flatMap(({ is, text }) => (is?.per && !/^an?$/.test(text) ? is.per : [])));
  for (const { per } of figures) if (per) periods.delete(per);
  return figures.map(({ value, unit, per, isGuess }) => ({
    value,
    // "Stock: 120" must not vouch for "AED 120".
    unit: unit ?? (isGuess ? undefined : only(units)),
    per: per ?? only(periods),
  }));
}

/** Each value is read as the line "parent key: value", with the currency and period of the nearest object to give one. */
function factsInJson(value: unknown, keys: string[], qualifiers: string, depth: number): Fact[] {
  if (typeof value === 'number' || typeof value === 'string') {
    return factsInText(`${keys.join(' ')}: ${value}`, qualifiers);
  }
  if (!value || typeof value !== 'object' || depth > DEEPEST_JSON) return [];
  if (Array.isArray(value)) return value.flatMap((item) => factsInJson(item, keys, qualifiers, depth + 1));

  const fields = Object.entries(value);
  const own = fields.flatMap(([key, text]) => (QUALIFIER.test(key) && typeof text === 'string' ? `per ${text}` : []));
  const nearest = head(own.join(', '), LONGEST_KEY) || qualifiers;
  return fields.flatMap(([key, field]) => factsInJson(field, [...keys.slice(-1), spaced(key)], nearest, depth + 1));
}

function spaced(key: string): string {
  return head(key, LONGEST_KEY).replace(/([a-z])([A-Z])/g, '$1 $2');
}

function parseJson(source: string): unknown {
  if (!/^\s*[[{]/.test(source)) return undefined;
  try {
    return JSON.parse(source);
  } catch {
    return undefined; // Prose may start with a bracket too.
  }
}

function only<T>(values: Set<T>): T | undefined {
  return values.size === 1 ? [...values][0] : undefined;
}

function usual(unit: string): string {
  return USUAL_CURRENCY[unit] ?? unit;
}

/**
 * Every way in which a fact may be quoted. A reply may say less than its source ("2750" or "2750 dirhams" for
 * "AED 2,750 a year"), but never more, and never something else.
 */
export function waysToQuote({ value, unit, per }: Fact): string[] {
  if (Number.isNaN(value)) return [];
  const units = unit === undefined || unit === 'percent' ? [unit] : [unit, usual(unit), familyOf(unit), undefined];
  return units.flatMap((quoted) => [
    claim({ value, unit: quoted, per }),
    claim({ value, unit: quoted, per: undefined }),
  ]);
}

export function claim({ value, unit, per }: Fact): string {
  return [value, unit, per].join('|');
}

export type Period = 'year' | 'month' | 'week' | 'day' | 'hour' | 'square foot' | 'square metre';

/** What a word or phrase can do near a number. One word may do several of these. */
export type Meaning = {
  /** "five", "half a" */
  number?: number;
  /** "million", "k" */
  scale?: number;
  /** How many of its scale the word is when it stands alone: "مليون" is one and "مليونين" two. */
  alone?: number;
  /** "and a half" */
  plus?: number;
  /** A currency, a family of currencies, or "percent". */
  unit?: string;
  /** "per month" */
  per?: Period;
  /** A scale or unit that is a letter or a code, not a spelled word. */
  short?: true;
  /** The only spelling that has this meaning: "TRY" is a currency, "try" is not. */
  exactly?: string;
  /** A scale that more often means something else: "12B". */
  doubtful?: true;
  /** A unit that stands only before its number: "بنسبة". */
  leads?: true;
  /** Says that money is the topic: "fee". */
  money?: true;
  /** Brings in a price, but also a time or a count: "starts at". */
  offers?: true;
  /** States a value: "is", "about". */
  states?: true;
  /** May stand between a topic and its value: "of". */
  links?: true;
  /** Joins the two ends of a range. */
  range?: true;
  /** Names the number straight after it: "floor 12". */
  label?: true;
  /** Names the number straight after it, however long: "order 48250". */
  reference?: true;
  /** Has a value that is never money: "the phone is …". */
  subject?: true;
  /** Is counted or measured by the number before it: "bedrooms". */
  measure?: true;
  /** Makes metres of the "m" before it. */
  distance?: true;
};

/** Phrases, separated by commas, and their meaning. An empty meaning says only "this is not a thing being counted". */
export type Entry = [phrases: string, meaning: Meaning];

export function list(phrases: string): string[] {
  return phrases.split(',').map((phrase) => phrase.trim());
}

export function numbers(values: Record<number, string>): Entry[] {
  return Object.entries(values).map(([value, phrases]) => [phrases, { number: Number(value) }]);
}

/** Lists a period as each of a language's `leads` ("per ") before each of its nouns, and as its adjectives. */
export function periodAfter(leads: string[]): (per: Period, nouns: string, adjectives?: string) => Entry {
  return (per, nouns, adjectives) => {
    const phrases = list(nouns).flatMap((noun) => leads.map((lead) => lead + noun));
    return [phrases.concat(adjectives ?? []).join(), { per }];
  };
}

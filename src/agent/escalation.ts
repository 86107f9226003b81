import type { EscalationRule } from '../contract/agent.ts';
import { stem } from '../platform/search/terms.ts';
import { words } from '../platform/text.ts';

// Spelled as `fold` spells. "Bill" alone is also a name.
const BILLING = new RegExp(
  [
    `bill(?:ing|ed|s)|(?:my|the|a|this|that|your|our|last) bill`,
    `invoic(?:e|es|ed|ing)|(?:over)?charg(?:e|es|ed|ing)|chargebacks?`,
    `refund(?:s|ed|ing|able)?|payments?|subscri(?:ptions?|bed?)`,
    String.raw`[وف]?(?:[بك]?ال|لل|[بل])?(?:فاتور|فواتير|فوتر|استرداد|استرجاع|اشتراك|مدفوعات|سداد|انخصم|خصمت)\p{L}*`,
    `[وف]?(?:[بك]?ال|لل|[بل])?(?:دفع(?:ه|ات|تي|ت)?|رسوم(?:كم)?)`,
  ]
    .map((forms) => `(?<= )(?:${forms})(?= )`)
    .join('|'),
  'u',
);
const NOT_BILLING =
  / (?:(?:in|take|takes|took|taking) charge|charg(?:e|ing) (?:(?:my|the|a|an|your) )?(?:car|phone|battery|bike|station|point|port|cable)s?|دفع رباعي|الدفع الرباعي)(?= )/g;

const TOPICS: Record<NonNullable<EscalationRule['topic']>, (text: string) => boolean> = {
  billing: (text) => BILLING.test(` ${words(text).join(' ')} `.replace(NOT_BILLING, '')),
};

const stemmed = (text: string): string => ` ${words(text).map(stem).join(' ')} `;

function isAbout({ topic, keywords }: EscalationRule, text: string): boolean {
  if (topic && TOPICS[topic](text)) return true;
  const searched = keywords.length > 0 ? stemmed(text) : '';
  return keywords.map(stemmed).some((keyword) => keyword.trim() && searched.includes(keyword));
}

/** The first rule whose subject is in the latest messages and has now come up often enough. */
export function matchingRule(rules: EscalationRule[], earlier: string[], latest: string[]): EscalationRule | undefined {
  return rules.find((rule) => {
    const count = (texts: string[]) => texts.filter((text) => isAbout(rule, text)).length;
    return count(latest) > 0 && count(latest) + count(earlier) >= rule.attempts;
  });
}

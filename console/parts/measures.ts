const CURRENCY = { style: 'currency', currency: 'USD', currencyDisplay: 'narrowSymbol' } as const;
const DOLLARS = new Intl.NumberFormat(undefined, CURRENCY);
const LESS_THAN_A_CENT = new Intl.NumberFormat(undefined, { ...CURRENCY, maximumSignificantDigits: 2 });
const DAY = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short', timeZone: 'UTC' });

/** A turn costs a fraction of a cent, which two decimals would show as nothing. */
export const dollars = (amount: number): string =>
  (amount > 0 && amount < 0.01 ? LESS_THAN_A_CENT : DOLLARS).format(amount);

export const count = (amount: number): string => amount.toLocaleString();

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 120_000 ? `${Number((ms / 1000).toFixed(1))} s` : `${Math.round(ms / 60_000)} min`;
}

/** A date such as "2027-01-02", which is already in the workspace's time zone. */
export const dayName = (day: string): string => DAY.format(new Date(day));

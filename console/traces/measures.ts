import type { Outcome } from '../../src/contract/conversation.ts';

const DOLLARS = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD', maximumSignificantDigits: 2 });

/** A turn costs a fraction of a cent, which two decimals would show as nothing. */
export const dollars = (cost: number): string => (cost < 0.1 ? DOLLARS.format(cost) : `$${cost.toFixed(2)}`);

export const duration = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);

export const versionName = (version: number | null): string => (version === null ? 'Draft' : `Version ${version}`);

export const OUTCOMES: Record<Outcome, { label: string; color: string }> = {
  answered: { label: 'Answered', color: 'green' },
  fixed: { label: 'Fixed text', color: 'blue' },
  failed: { label: 'Failed', color: 'red' },
  dropped: { label: 'Not sent', color: 'gray' },
};

import type { Outcome } from '../../src/contract/conversation.ts';

export const versionName = (version: number | null): string => (version === null ? 'Draft' : `Version ${version}`);

export const OUTCOMES: Record<Outcome, { label: string; color: string }> = {
  answered: { label: 'Answered', color: 'green' },
  fixed: { label: 'Fixed text', color: 'blue' },
  failed: { label: 'Failed', color: 'red' },
  dropped: { label: 'Not sent', color: 'gray' },
};

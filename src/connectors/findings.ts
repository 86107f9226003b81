import type { Finding } from '../contract/channel.ts';

export type Verdict = Omit<Finding, 'title'>;

export const ok = (detail: string): Verdict => ({ state: 'ok', detail });
export const skipped = (detail: string): Verdict => ({ state: 'skipped', detail });
export const warning = (detail: string, mend: string): Verdict => ({ state: 'warning', detail, mend });
export const problem = (detail: string, mend: string): Verdict => ({ state: 'problem', detail, mend });

export function notSet(names: string[]): Finding {
  return { title: 'Settings', ...problem(`Not set: ${names.join(', ')}.`, "Fill them in, in the channel's settings.") };
}

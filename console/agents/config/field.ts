import type { AgentConfig } from '../../../src/contract/agent.ts';

/** What each section of the form is given. */
export interface SectionProps {
  /** The draft, with the edits that are not saved yet. */
  config: AgentConfig;
  edit(fields: Partial<AgentConfig>): void;
  /** What is wrong with the field at this dotted path, or with anything inside it. */
  errorAt(path: string): string | undefined;
}

/** A phrase may hold a comma, so only a pasted list's line breaks divide. */
export const ONE_A_LINE = { splitChars: ['\n'], dir: 'auto' };

/** Each line reads in its own direction. */
export const PROSE = { autosize: true, maxRows: 24, styles: { input: { unicodeBidi: 'plaintext' } } } as const;

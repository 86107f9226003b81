import type { Comparison, RunResult } from '../../contract/evals.ts';
import { htmlReport } from './html.ts';
import { junitReport } from './junit.ts';
import { markdownReport } from './markdown.ts';

interface Format {
  mimeType: string;
  write(run: RunResult, comparison?: Comparison): string;
}

/** By the ending of the report's file name. */
export const REPORTS = {
  html: { mimeType: 'text/html', write: htmlReport },
  md: { mimeType: 'text/markdown', write: markdownReport },
  json: { mimeType: 'application/json', write: jsonReport },
  xml: { mimeType: 'application/xml', write: junitReport as Format['write'] },
} satisfies Record<string, Format>;

function jsonReport(run: RunResult, comparison?: Comparison): string {
  return `${JSON.stringify({ ...run, comparison }, null, 2)}\n`;
}

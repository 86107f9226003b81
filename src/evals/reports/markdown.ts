import {
  type Attempt,
  type CheckResult,
  type Comparison,
  type Exchange,
  type Judgement,
  type RunResult,
  type ScenarioResult,
  STATUS_LABELS,
} from '../../contract/evals.ts';
import { asText } from '../../contract/message.ts';
import { saidIn } from '../compare.ts';
import { CHANGES, COLUMNS, factsOf, gateOf, headlineOf, nameOf, outcomeOf, scoresOf, shiftOf } from './wording.ts';

export function markdownReport(run: RunResult, comparison?: Comparison): string {
  const rows = run.scenarios.map((result) => [result.title, outcomeOf(result), ...scoresOf(result)]);
  const blocks = [
    `# ${literal(run.workspace)}: ${headlineOf(run)}`,
    gateOf(run),
    bullets(factsOf(run).map((fact) => fact.join(': '))),
    table(COLUMNS, rows),
    ...(comparison ? differences(comparison) : []),
    '## Transcripts',
    ...run.scenarios.flatMap(scenario),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function differences({ before, differences, unchanged }: Comparison): string[] {
  return [
    '## What changed',
    literal(`Compared with the run of ${nameOf(before)}. Unchanged: ${unchanged}.`),
    ...differences.flatMap((difference) => {
      const rows = difference.replies.map((reply) => [reply.said, reply.before, reply.after]);
      return [
        `### ${CHANGES[difference.change]}: ${literal(difference.title)}`,
        shiftOf(difference),
        rows.length > 0 ? table(['They said', 'Before', 'Now'], rows) : '',
      ];
    }),
  ];
}

function scenario(result: ScenarioResult): string[] {
  const { title, reasons, attempts } = result;
  return [
    `### ${literal(title)}: ${outcomeOf(result)}`,
    bullets(reasons),
    ...attempts.flatMap((attempt, index) => [
      attempts.length > 1 ? `Attempt ${index + 1}: ${STATUS_LABELS[attempt.status]}` : '',
      fenced(transcriptOf(attempt)),
    ]),
  ];
}

/** As plain text. Further lines are indented, so that nobody's words can pass for a line of the report. */
export function transcriptOf({ exchanges, checks, judgement, judgeError }: Attempt): string {
  const scoring = [
    ...checks.map(checkLine),
    ...(judgement ? judgeLines(judgement) : []),
    judgeError && line('Judge', judgeError),
  ];
  return [...exchanges.map(exchangeLines), scoring]
    .map((lines) => lines.filter(Boolean).join('\n'))
    .join('\n\n')
    .trimEnd();
}

function exchangeLines(exchange: Exchange): (string | undefined)[] {
  const { waited, file, toolCalls, guard, drafts = [], replies, handoff, checks } = exchange;
  return [
    waited && `(${waited} later)`,
    line('Person', saidIn(exchange)),
    file?.text && line('File', file.text),
    ...toolCalls.map((call) =>
      line('Tool', `${call.name} ${JSON.stringify(call.input)}\n${call.failed ? 'Failed: ' : '→ '}${call.result}`),
    ),
    ...drafts.map((draft) => line('Draft', draft)),
    ...guard.map(({ detail }) => line('Guard', detail)),
    ...replies.map((part) => line('Agent', asText(part))),
    handoff ? '(handed over)' : undefined,
    ...checks.map(checkLine),
  ];
}

function judgeLines({ tone, helpfulness, criteria }: Judgement): string[] {
  return [
    line('Judge', `Tone ${tone.score}/5. ${tone.reason}`),
    line('Judge', `Helpfulness ${helpfulness.score}/5. ${helpfulness.reason}`),
    ...criteria.map(({ criterion, met, reason }) => line(met ? 'Met' : 'UNMET', `${criterion} ${reason}`)),
  ];
}

const checkLine = ({ passed, expected, found }: CheckResult) =>
  passed ? line('Passed', expected) : line('FAILED', `${expected}: ${found}`);

const line = (label: string, text: string) => `${label}:`.padEnd(8) + text.replace(/\r\n?|\n/g, '\n        ');

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}

/** On one line, and with nothing that Markdown would act on. */
const literal = (text: string) => text.replace(/\s+/g, ' ').replace(/[\\`*_~[\]<>&|#$@]|:(?=\/)/g, '\\$&');

const bullets = (items: string[]) => items.map((item) => `- ${literal(item)}`).join('\n');

function table(columns: string[], rows: string[][]): string {
  const lines = [columns, columns.map(() => '---'), ...rows];
  return lines.map((cells) => `| ${cells.map(literal).join(' | ')} |`).join('\n');
}

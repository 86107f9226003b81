import {
  type Attempt,
  type CheckResult,
  type Comparison,
  type Difference,
  type Exchange,
  type Judgement,
  PASS_MARK,
  type RunResult,
  type ScenarioResult,
  STATUS_LABELS,
} from '../../contract/evals.ts';
import { choicesOf, type Part } from '../../contract/message.ts';
import type { ToolCall } from '../../contract/trace.ts';
import { Markup, markup } from './markup.ts';
import { STYLE } from './style.ts';
import { CHANGES, COLUMNS, factsOf, gateOf, headlineOf, nameOf, outcomeOf, scoresOf, shiftOf } from './wording.ts';

const WORST_FIRST = ['failed', 'not-judged', 'not-run', 'passed'];

/** One file that runs no script and loads nothing. */
export function htmlReport(run: RunResult, comparison?: Comparison): string {
  const results = run.scenarios.toSorted((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status));
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${run.workspace}: ${headlineOf(run)}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body><main>
<header>
  <p class="quiet">Evals of <bdi>${run.workspace}</bdi></p>
  <h1>${headlineOf(run)}</h1>
  <div class="bar" aria-hidden="true">${results.toReversed().map(({ status }) => markup`<i class="${status}"></i>`)}</div>
  <p class="verdict ${run.verdict.opensGate ? 'passed' : 'not-judged'}">${gateOf(run)}</p>
  <dl>${factsOf(run).map(([label, value]) => markup`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>
</header>
<h2>Scores</h2>
<div class="card wide"><table>
  <thead><tr>${COLUMNS.map((column) => markup`<th scope="col">${column}</th>`)}</tr></thead>
  <tbody>${results.map(row)}</tbody>
</table></div>
${comparison && differences(comparison)}
<h2>Transcripts</h2>
${results.map(scenario)}
</main></body>
</html>
`.source;
}

const badge = (status: string, label: string) => markup`<span class="badge ${status}">${label}</span>`;

/** Each line takes its own direction, as it does in a chat app. */
const spoken = (text: string) => markup`<div class="text">${text}</div>`;

function row(result: ScenarioResult): Markup {
  const { key, title, status, reasons } = result;
  const more = reasons.length > 1 && ` (and ${reasons.length - 1} more)`;
  return markup`<tr>
    <th scope="row"><a href="#${key}"><bdi>${title}</bdi></a>${reasons[0] && markup`<small>${reasons[0]}${more}</small>`}</th>
    <td>${badge(status, outcomeOf(result))}</td>${scoresOf(result).map((score) => markup`<td>${score}</td>`)}
  </tr>`;
}

function differences({ before, differences, unchanged }: Comparison): Markup {
  return markup`<h2>What changed</h2>
<p class="quiet">Compared with the run of ${nameOf(before)}. Unchanged: ${unchanged}.</p>
${differences.map(difference)}`;
}

function difference(each: Difference): Markup {
  const { change, title, replies } = each;
  const rows = replies.map(
    (reply) =>
      markup`<tr>${[reply.said, reply.before, reply.after].map((text) => markup`<td>${spoken(text)}</td>`)}</tr>`,
  );
  const table = markup`<table class="sides">
    <thead><tr><th scope="col">They said</th><th scope="col">Before</th><th scope="col">Now</th></tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
  return markup`<details class="card" ${change.startsWith('newly') && 'open'}>
  <summary>${badge(change, CHANGES[change])} <bdi>${title}</bdi> <span class="quiet">${shiftOf(each)}</span></summary>
  ${rows.length > 0 ? table : markup`<p class="note">No reply differs.</p>`}
</details>`;
}

function scenario(result: ScenarioResult): Markup {
  const { key, title, status, reasons, guardStops, attempts } = result;
  const [worst, ...others] = attempts;
  const further = others.map(
    (other, index) => markup`<details class="attempt">
      <summary>Attempt ${index + 2} ${badge(other.status, STATUS_LABELS[other.status])}</summary>${transcript(other)}
    </details>`,
  );
  // The link's target is inside, so that following it opens the transcript.
  return markup`<details class="card" ${(status !== 'passed' || guardStops > 0) && 'open'}>
  <summary>${badge(status, outcomeOf(result))} <bdi>${title}</bdi> <span class="quiet">${key}</span></summary>
  <div id="${key}">${worst ? transcript(worst) : markup`<p class="note">${reasons.join(' ')}</p>`}${further}</div>
</details>`;
}

function transcript({ exchanges, checks, judgement, judgeError }: Attempt): Markup {
  return markup`<div class="played">
  <div class="chat">${exchanges.map(exchange)}</div>
  <aside>
    ${checks.length > 0 && markup`<h3>The whole conversation</h3>${checkList(checks)}`}
    ${judgement && judged(judgement)}
    ${judgeError && markup`<h3>Not judged</h3><p>${judgeError}</p>`}
  </aside>
</div>`;
}

function exchange(each: Exchange): Markup {
  const { waited, said, tapped, file, toolCalls, guard, drafts = [], replies, handoff, checks } = each;
  const attached =
    file && markup`<div class="file"><b>${file.name ?? file.kind}</b>${file.text && spoken(file.text)}</div>`;
  return markup`
  ${waited && markup`<p class="event">${waited} later</p>`}
  <div class="bubble person">${tapped && markup`<small>Tapped</small>`}${attached}${spoken(said)}</div>
  ${toolCalls.map(toolCall)}
  ${guard.length > 0 && intervention(guard, drafts)}
  ${replies.map(reply)}
  ${handoff && markup`<p class="event">Handed over to the team</p>`}
  ${checks.length > 0 && checkList(checks)}`;
}

function intervention(guard: Exchange['guard'], drafts: string[]): Markup {
  const details = [...new Set(guard.map(({ detail }) => detail))].join(' ');
  return markup`<div class="guard"><b>The guard stepped in.</b> ${details}
    ${drafts.map((draft) => markup`<blockquote><small>The model wrote</small>${spoken(draft)}</blockquote>`)}
  </div>`;
}

function reply(part: Part): Markup {
  const choices = choicesOf(part).map(
    ({ label, description }) =>
      markup`<li dir="auto">${label}${description && markup`<small>${description}</small>`}</li>`,
  );
  return markup`<div class="bubble agent">${spoken(part.text)}${choices.length > 0 && markup`<ul class="${part.kind}">${choices}</ul>`}</div>`;
}

/** A line for each argument, since Arabic would scramble one line of JSON. */
function toolCall({ name, input, result, failed }: ToolCall): Markup {
  const given = Object.entries(typeof input === 'object' ? (input ?? {}) : { given: input }).map(
    ([field, value]) =>
      markup`<div>${field}: <bdi>${typeof value === 'string' ? value : JSON.stringify(value)}</bdi></div>`,
  );
  return markup`<div class="tool"><b>${name}</b>${given}<div>${failed ? 'Failed:' : '→'} <bdi>${result}</bdi></div></div>`;
}

const item = (passed: boolean, text: string, detail: string | undefined) =>
  markup`<li class="${passed ? 'yes' : 'no'}">${text}${detail && markup`<small>${detail}</small>`}</li>`;

function checkList(checks: CheckResult[]): Markup {
  return markup`<ul class="checks">${checks.map(({ passed, expected, found }) => item(passed, expected, found))}</ul>`;
}

function judged({ tone, helpfulness, criteria }: Judgement): Markup {
  const scores = Object.entries({ Tone: tone, Helpfulness: helpfulness });
  return markup`<h3>The judge</h3><ul class="checks">
    ${scores.map(([measure, { score, reason }]) => item(score >= PASS_MARK, `${measure}: ${score} of 5`, reason))}
    ${criteria.map(({ met, criterion, reason }) => item(met, criterion, reason))}
  </ul>`;
}

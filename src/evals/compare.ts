import { type Comparison, Difference, type Exchange, type RunResult, type ScenarioResult } from '../contract/evals.ts';
import { asText } from '../contract/message.ts';

const ORDER = Difference.shape.change.options;

/** Scenarios are matched by their keys. */
export function compareRuns(before: RunResult, after: RunResult): Comparison {
  const { scenarios: earlier, ...beforeSummary } = before;
  const { scenarios: later, ...afterSummary } = after;
  const titles = new Map([...later, ...earlier, ...later].map(({ key, title }) => [key, title]));
  const differences = [...titles].flatMap(([key, title]): Difference[] => {
    const [was, is] = [earlier, later].map((results) => results.find((result) => result.key === key));
    const replies = was && is ? changedReplies(was, is) : [];
    const guardStops = { before: was?.guardStops ?? 0, after: is?.guardStops ?? 0 };
    const change = changeOf(was, is, replies.length > 0 || guardStops.before !== guardStops.after);
    return change ? [{ key, title, change, before: was?.status, after: is?.status, guardStops, replies }] : [];
  });
  return {
    before: beforeSummary,
    after: afterSummary,
    differences: differences.sort((one, other) => ORDER.indexOf(one.change) - ORDER.indexOf(other.change)),
    unchanged: titles.size - differences.length,
  };
}

function changeOf(
  was: ScenarioResult | undefined,
  is: ScenarioResult | undefined,
  playedDifferently: boolean,
): Difference['change'] | undefined {
  if (!was || !is) return is ? 'added' : 'removed';
  if (was.status === is.status) return playedDifferently ? 'changed' : undefined;
  if (is.status === 'passed') return 'newly-passing';
  return is.status === 'failed' ? 'newly-failing' : 'changed';
}

function changedReplies(was: ScenarioResult, is: ScenarioResult): Difference['replies'] {
  const [earlier, later] = [was.attempts[0]?.exchanges, is.attempts[0]?.exchanges];
  if (!earlier || !later) return [];
  const longer = later.length >= earlier.length ? later : earlier;
  return longer
    .map((exchange, index) => ({
      said: saidIn(exchange),
      before: replyIn(earlier[index]),
      after: replyIn(later[index]),
    }))
    .filter(({ before, after }) => before !== after);
}

/** What the person did, as a line of text. */
export function saidIn({ said, tapped, file }: Exchange): string {
  const sent = file && `[${[file.kind, file.name].filter(Boolean).join(': ')}]`;
  return [tapped && '[tap]', sent, said].filter(Boolean).join(' ');
}

const replyIn = (exchange: Exchange | undefined): string => exchange?.replies.map(asText).join('\n\n') ?? '';

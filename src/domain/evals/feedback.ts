import { parseDocument } from 'yaml';
import type { Feedback, NewFeedback } from '../../contract/api/evals.ts';
import type { Expect, ScenarioStep } from '../../contract/evals.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { newId } from '../../platform/ids.ts';
import { isSame } from '../agents/differences.ts';
import type { Run } from './runs.ts';
import { type Author, getScenario, lockSuite, saveScenario } from './scenarios.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    evalFeedback: Feedback & { runId: string; scenario: string };
  }
}

export function listFeedback(tx: Tx, { id }: Run, key: string): Promise<Feedback[]> {
  const ofScenario = tx.selectFrom('evalFeedback').where('runId', '=', id).where('scenario', '=', key);
  return ofScenario.selectAll().orderBy('id').execute();
}

export async function addFeedback(tx: Tx, author: Author, run: Run, key: string, feedback: NewFeedback) {
  const { step, note, becomes: became } = feedback;
  const played = run.scenarios.find((scenario) => scenario.key === key)?.steps[step];
  if (!played) throw new Refusal('This run has no such reply.', 'not-found');
  if (became !== 'note') await amendScenario(tx, author, key, played, feedback);
  await tx
    .insertInto('evalFeedback')
    .values({ id: newId(), runId: run.id, scenario: key, step, author: author.member.name, note, became })
    .execute();
  tx.signal('evals', run.id);
}

/** It edits the YAML in place, so that its author's comments and order stay. */
async function amendScenario(tx: Tx, author: Author, key: string, played: ScenarioStep, feedback: NewFeedback) {
  const { step, note, becomes, check } = feedback;
  await lockSuite(tx, author.agent);
  const { yaml, scenario } = await getScenario(tx, author, key);
  const document = parseDocument(yaml);
  if (becomes === 'criterion') {
    document.set('criteria', document.createNode([...new Set([...scenario.criteria, note])]));
  } else {
    const { expect, ...done } = scenario.steps[step] ?? {};
    if (!isSame({ ...played, expect: undefined }, done)) {
      throw new Refusal('That step has been edited since this run. Run again, or edit the scenario.', 'conflict');
    }
    document.setIn(['steps', step, 'expect'], document.createNode(withCheck(expect ?? {}, check)));
  }
  await saveScenario(tx, author, document.toString({ lineWidth: 0 }), key);
}

/** Each of these lists must hold in full, so a new entry joins the old ones. Anything else takes their place. */
const CUMULATIVE = ['calls', 'neverCalls', 'contains', 'lacks'] as const;

function withCheck(before: Expect, check: Expect): Expect {
  const expect = { ...before, ...check };
  for (const kind of CUMULATIVE) {
    if (check[kind]) expect[kind] = [...new Set([...(before[kind] ?? []), ...check[kind]])];
  }
  return expect;
}

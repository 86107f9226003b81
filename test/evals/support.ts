import { Scenario } from '../../src/contract/evals.ts';
import { runSuite } from '../../src/evals/run.ts';

export const calling = (name: string, input: object, text = 'Gladly.') => ({ text, toolCalls: [{ name, input }] });

export const scores = (tone: number, helpfulness: number, ...met: boolean[]) =>
  JSON.stringify({
    tone: { score: tone, reason: 'How it sounds.' },
    helpfulness: { score: helpfulness, reason: 'What it does.' },
    criteria: met.map((each) => ({ met: each, reason: 'As it reads.' })),
  });

/** Runs scenarios on the agent `desk` inside the running server. Each says "Hello there" unless it has steps. */
export function evaluate(foyer: any, desk: { id: string }, scenarios: object[], options = {}) {
  return runSuite(foyer.services, foyer.services.pipeline, {
    workspaceId: desk.id,
    agent: 'desk',
    version: 'published',
    scenarios: scenarios.map((each, index) =>
      Scenario.parse({ key: `s${index}`, steps: [{ say: 'Hello there' }], ...each }),
    ),
    ...options,
  });
}

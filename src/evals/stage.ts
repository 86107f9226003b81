import { type AgentConfig, BUILT_IN_TOOLS } from '../contract/agent.ts';
import type { Practice } from '../contract/conversation.ts';
import type { Scenario } from '../contract/evals.ts';
import type { Agent } from '../domain/agents/agents.ts';
import { stillHasAccess } from '../pipeline/access.ts';
import type { Pipeline } from '../pipeline/pipeline.ts';
import type { Setup } from '../pipeline/setup.ts';
import type { Platform } from '../platform/platform.ts';

/** Where and on what a suite's scenarios are played. */
export interface Stage {
  platform: Platform;
  pipeline: Pipeline;
  setup: Setup;
  agent: Agent;
  config: AgentConfig;
  practice: Pick<Practice, 'version' | 'by' | 'model'>;
  /** No language model answers. */
  builtIn: boolean;
  signal?: AbortSignal;
  onSources?(documentIds: string[]): unknown;
}

export const matterOf = ({ setup }: Stage, { matter }: Scenario) =>
  [...setup.matters.values()].find(({ key }) => key === matter);

/** Why the scenario cannot be played here, if it cannot. */
export function hindranceTo(stage: Stage, scenario: Scenario): string | undefined {
  const { setup, agent, practice, builtIn } = stage;
  if (scenario.as === 'customer' && scenario.matter) return 'Only a member can be in a matter. Add `as: member`.';
  if (scenario.as === 'customer' && agent.settings.access === 'members') {
    return 'This agent answers only members. Add `as: member`.';
  }

  const matter = matterOf(stage, scenario);
  if (scenario.matter && !matter?.enabled) return `This workspace has no open matter "${scenario.matter}".`;
  if (matter && practice.by && !stillHasAccess(setup, agent, practice.by, matter.id)) {
    return `Whoever started this run has no access to the matter "${matter.key}".`;
  }

  // A misspelt name under `neverCalls` would otherwise pass for ever.
  const tools = [...BUILT_IN_TOOLS, 'my_leads', ...[...setup.tools.values()].flat().map(({ name }) => name)];
  const unknown = toolsNamedIn(scenario).find((name) => !tools.includes(name));
  if (unknown) return `This workspace has no tool "${unknown}". It has ${tools.join(', ')}.`;

  return builtIn && scenario.needsModel ? 'It needs a language model, and the agent has none.' : undefined;
}

function toolsNamedIn({ results, steps, expect }: Scenario): string[] {
  const expectations = [expect, ...steps.flatMap((step) => step.expect ?? [])];
  return [
    ...Object.keys(results ?? {}),
    ...expectations.flatMap((each) => [each.calls ?? [], each.neverCalls ?? [], Object.keys(each.with ?? {})].flat()),
  ];
}

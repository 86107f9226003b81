import { createContext, use } from 'react';
import type { AgentDetail } from '../../src/contract/api/agents.ts';
import { useWorkspace } from '../frame/workspace.ts';

export const AgentContext = createContext<AgentDetail | null>(null);

/** The agent on the screen. `params` serves both links and calls. */
export function useAgent() {
  const agent = use(AgentContext);
  const { slug } = useWorkspace();
  if (!agent) throw new Error('This screen is not under the agent route.');
  return { ...agent, params: { slug, agent: agent.key } };
}

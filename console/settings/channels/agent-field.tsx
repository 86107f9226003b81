import { Select, type SelectProps } from '@mantine/core';
import { type AgentChoice, agentOptions } from './describe.ts';

/** Chooses the agent that answers on a channel, under a step that gives it its title. */
export function AgentField({ agents, ...input }: { agents: AgentChoice[] } & SelectProps) {
  return <Select aria-label="Answered by" data={agentOptions(agents)} allowDeselect={false} maw={320} {...input} />;
}

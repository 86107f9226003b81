import { Checkbox } from '@mantine/core';
import { BUILT_IN_TOOLS } from '../../../src/contract/agent.ts';
import type { OfferedTool } from '../../../src/contract/api/agents.ts';
import { Section } from '../../parts/page.tsx';
import { useAgent } from '../agent.ts';
import { nameOf } from '../names.ts';
import type { SectionProps } from './field.ts';

const PURPOSES: Record<string, string> = {
  show_choices: 'Offers buttons or a list to tap.',
  search_knowledge: 'Looks further in Knowledge.',
  hand_to_person: 'Passes a customer to your team.',
};

function describe(offered: OfferedTool[]): string {
  const about = offered.length === 1 ? offered[0]?.description : offered.map(({ name }) => name).join(', ');
  return offered.some(({ confirm }) => confirm) ? `Asks before it acts. ${about}` : (about ?? '');
}

export function Tools({ config: { tools }, edit }: SectionProps) {
  const offered = new Map(useAgent().tools.map(({ key, offered }) => [key, describe(offered)]));
  const optional = [...new Set([...offered.keys(), ...tools])].filter((tool) => !BUILT_IN_TOOLS.includes(tool));
  const toggled = (tool: string) => (tools.includes(tool) ? tools.filter((each) => each !== tool) : [...tools, tool]);
  return (
    <Section title="Tools" description="What the agent can do besides writing.">
      {optional.map((tool) => (
        <Checkbox
          key={tool}
          label={nameOf(tool)}
          description={offered.get(tool) ?? 'Switched off in this workspace.'}
          checked={tools.includes(tool)}
          onChange={() => edit({ tools: toggled(tool) })}
        />
      ))}
      {BUILT_IN_TOOLS.map((tool) => (
        <Checkbox
          key={tool}
          label={nameOf(tool)}
          description={`${PURPOSES[tool] ?? ''} Always on.`}
          checked
          disabled
          styles={{ label: { color: 'inherit' } }}
        />
      ))}
    </Section>
  );
}

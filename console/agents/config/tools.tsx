import { Checkbox } from '@mantine/core';
import { ALWAYS_ON, BUILT_IN_TOOLS } from '../../../src/contract/agent.ts';
import type { OfferedTool } from '../../../src/contract/api/agents.ts';
import { Section } from '../../parts/page.tsx';
import { useAgent } from '../agent.ts';
import { nameOf } from '../names.ts';
import type { SectionProps } from './field.ts';

const PURPOSES: Record<string, string> = {
  show_choices: 'Always on. Offers buttons or a list to tap.',
  search_knowledge: 'Always on. Looks further in Knowledge.',
  hand_to_person: 'Always on. Passes a customer to your team.',
  crm_lead: 'Records and grades a customer as a lead.',
  recruitment_handoff: 'Passes a job seeker, and their CV, to the recruiter.',
};

function describe(offered: OfferedTool[]): string {
  const about = offered.length === 1 ? offered[0]?.description : offered.map(({ name }) => name).join(', ');
  return offered.some(({ confirm }) => confirm) ? `Asks before it acts. ${about}` : (about ?? '');
}

export function Tools({ config: { tools }, edit }: SectionProps) {
  const available = new Map([
    ...BUILT_IN_TOOLS.map((tool) => [tool, PURPOSES[tool] ?? ''] as const),
    ...useAgent().tools.map(({ key, offered }) => [key, describe(offered)] as const),
  ]);
  const toggled = (tool: string) => (tools.includes(tool) ? tools.filter((each) => each !== tool) : [...tools, tool]);
  return (
    <Section title="Tools" description="What the agent can do besides writing.">
      {[...new Set([...available.keys(), ...tools])].map((tool) => (
        <Checkbox
          key={tool}
          label={nameOf(tool)}
          description={available.get(tool) ?? 'Switched off in this workspace.'}
          checked={ALWAYS_ON.includes(tool) || tools.includes(tool)}
          disabled={ALWAYS_ON.includes(tool)}
          styles={{ label: { color: 'inherit' } }}
          onChange={() => edit({ tools: toggled(tool) })}
        />
      ))}
    </Section>
  );
}

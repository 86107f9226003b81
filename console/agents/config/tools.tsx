import { Checkbox } from '@mantine/core';
import { BUILT_IN_TOOLS } from '../../../src/contract/agent.ts';
import { Section } from '../../parts/page.tsx';
import { nameOf } from '../names.ts';
import type { SectionProps } from './field.ts';

const ALWAYS_ON = 'show_choices';

const PURPOSES: Record<string, string> = {
  show_choices: 'Offers buttons or a list to tap. Every agent has it.',
};

export function Tools({ config: { tools }, edit }: SectionProps) {
  const toggled = (tool: string) => (tools.includes(tool) ? tools.filter((each) => each !== tool) : [...tools, tool]);
  return (
    <Section title="Tools" description="What the agent can do besides writing.">
      {[...new Set([...BUILT_IN_TOOLS, ...tools])].map((tool) => (
        <Checkbox
          key={tool}
          label={nameOf(tool)}
          description={PURPOSES[tool]}
          checked={tool === ALWAYS_ON || tools.includes(tool)}
          disabled={tool === ALWAYS_ON}
          styles={{ label: { color: 'inherit' } }}
          onChange={() => edit({ tools: toggled(tool) })}
        />
      ))}
    </Section>
  );
}

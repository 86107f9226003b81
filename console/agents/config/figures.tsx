import { Radio, Stack } from '@mantine/core';
import { AgentConfig } from '../../../src/contract/agent.ts';
import { Section } from '../../parts/page.tsx';
import type { SectionProps } from './field.ts';

export function Figures({ config, edit }: SectionProps) {
  return (
    <Section title="Figures" description="Which prices and rates may reach a customer.">
      <Radio.Group
        aria-label="Figures"
        value={config.figures}
        onChange={(value) => edit({ figures: AgentConfig.shape.figures.parse(value) })}
      >
        <Stack gap="xs">
          <Radio value="verified" label="Verified only" description="Those that verified knowledge backs." />
          <Radio value="never" label="None" description="Your team gives every figure." />
          <Radio value="allow" label="Any" description="Nothing is checked, and a model can make one up." />
        </Stack>
      </Radio.Group>
    </Section>
  );
}

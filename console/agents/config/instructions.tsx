import { Textarea } from '@mantine/core';
import { Section } from '../../parts/page.tsx';
import { PROSE, type SectionProps } from './field.ts';

export function Instructions({ config, edit, errorAt }: SectionProps) {
  return (
    <Section title="Instructions" description="Who the agent is and how it behaves. Facts and prices go in Knowledge.">
      <Textarea
        {...PROSE}
        aria-label="Instructions"
        placeholder="You are the first contact for…"
        minRows={7}
        value={config.instructions}
        onChange={({ target }) => edit({ instructions: target.value })}
        error={errorAt('instructions')}
      />
      <Textarea
        {...PROSE}
        label="Instructions for members"
        description="Added when a member writes, and never for a customer."
        minRows={2}
        value={config.memberInstructions}
        onChange={({ target }) => edit({ memberInstructions: target.value })}
        error={errorAt('memberInstructions')}
      />
    </Section>
  );
}

import { Textarea } from '@mantine/core';
import { Section } from '../../parts/page.tsx';
import type { SectionProps } from './field.ts';

const PROSE = { autosize: true, maxRows: 24, styles: { input: { unicodeBidi: 'plaintext' } } } as const;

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
    </Section>
  );
}

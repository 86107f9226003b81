import { Slider } from '@mantine/core';
import { Section } from '../../parts/page.tsx';
import type { SectionProps } from './field.ts';

const seconds = (ms: number): string => `${ms / 1000} s`;

export function GatherTime({ config: { gatherMs }, edit }: SectionProps) {
  const description = `People write in bursts. On chat apps, a reply waits ${seconds(gatherMs)} for a further message.`;
  return (
    <Section title="Gather time" description={description}>
      <Slider
        thumbLabel="Gather time"
        maw={400}
        mb="sm"
        size="sm"
        max={10_000}
        step={250}
        label={seconds}
        marks={[0, 5000, 10_000].map((value) => ({ value, label: seconds(value) }))}
        styles={{ markLabel: { fontSize: 'var(--mantine-font-size-xs)', color: 'var(--mantine-color-dimmed)' } }}
        value={gatherMs}
        onChange={(gatherMs) => edit({ gatherMs })}
      />
    </Section>
  );
}

import { TagsInput } from '@mantine/core';
import { Section } from '../../parts/page.tsx';
import { ONE_A_LINE, type SectionProps } from './field.ts';

export function Topics({ config, edit, errorAt }: SectionProps) {
  return (
    <Section title="Topics" description="On WhatsApp the agent keeps to these.">
      <TagsInput
        {...ONE_A_LINE}
        aria-label="Topics"
        placeholder="Add a topic"
        value={config.topics}
        onChange={(topics) => edit({ topics })}
        error={errorAt('topics')}
      />
      <TagsInput
        {...ONE_A_LINE}
        label="Off-topic phrases"
        description="A message that holds one gets a fixed text, and no model is asked."
        placeholder="Add a phrase"
        value={config.offTopic}
        onChange={(offTopic) => edit({ offTopic })}
        error={errorAt('offTopic')}
      />
    </Section>
  );
}

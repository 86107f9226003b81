import { Textarea } from '@mantine/core';
import { Section } from '../../parts/page.tsx';
import { nameOf } from '../names.ts';
import { PROSE, type SectionProps } from './field.ts';

export function Charter({ config: { charter }, edit, errorAt }: SectionProps) {
  return (
    <Section title="Charter" description="What the judge of evals holds replies to. The agent does not read it.">
      {Object.entries(charter).map(([part, text]) => (
        <Textarea
          key={part}
          {...PROSE}
          label={nameOf(part)}
          value={text}
          onChange={({ target }) => edit({ charter: { ...charter, [part]: target.value } })}
          error={errorAt(`charter.${part}`)}
        />
      ))}
    </Section>
  );
}

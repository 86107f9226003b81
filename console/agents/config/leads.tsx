import { Checkbox, Textarea } from '@mantine/core';
import { Section } from '../../parts/page.tsx';
import { PROSE, type SectionProps } from './field.ts';

export function Leads({ config: { tools, rubric, handoff }, edit, errorAt }: SectionProps) {
  if (!tools.includes('crm_lead') && handoff !== 'crm') return null;
  return (
    <Section title="Leads">
      <Textarea
        {...PROSE}
        label="Grading of leads"
        description="What makes one hot, warm or cold."
        minRows={2}
        value={rubric}
        onChange={({ target }) => edit({ rubric: target.value })}
        error={errorAt('rubric')}
      />
      <Checkbox
        label="Hand over through the CRM"
        description="Asking for a person files the lead and the agent keeps helping, instead of leaving it to the inbox."
        checked={handoff === 'crm'}
        onChange={({ target }) => edit({ handoff: target.checked ? 'crm' : 'inbox' })}
      />
    </Section>
  );
}

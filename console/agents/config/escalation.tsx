import { Alert, Button, NativeSelect, NumberInput, SimpleGrid } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { Section } from '../../parts/page.tsx';
import { useAgent } from '../agent.ts';
import { Rule } from './escalation-rule.tsx';
import type { SectionProps } from './field.ts';

export function Escalation({ config: { escalation }, edit, errorAt }: SectionProps) {
  const { members } = useAgent();
  const { assignee, rules, handBackMinutes } = escalation;
  const change = (fields: Partial<typeof escalation>) => edit({ escalation: { ...escalation, ...fields } });
  const assigned = members.some(({ email }) => email === assignee);
  const add = (
    <Button
      variant="default"
      size="xs"
      leftSection={<IconPlus size={14} />}
      onClick={() => change({ rules: [...rules, { keywords: [], attempts: 1 }] })}
    >
      Add rule
    </Button>
  );
  return (
    <Section title="Escalation" description="When a customer is handed to a person, and to whom." actions={add}>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <NativeSelect
          label="Assignee"
          value={assignee ?? ''}
          onChange={({ target }) => change({ assignee: target.value || undefined })}
          error={errorAt('escalation.assignee')}
        >
          <option value="">Nobody</option>
          {members.map(({ email, name }) => (
            <option key={email} value={email}>
              {name} · {email}
            </option>
          ))}
          {assignee && !assigned && <option value={assignee}>{assignee} · no longer a member</option>}
        </NativeSelect>
        <NumberInput
          label="Hand back after (quiet minutes)"
          allowDecimal={false}
          allowNegative={false}
          hideControls
          value={handBackMinutes || ''}
          onChange={(minutes) => change({ handBackMinutes: Number(minutes) })}
          error={errorAt('escalation.handBackMinutes')}
        />
      </SimpleGrid>
      {rules.length > 0 && !assigned && (
        <Alert color="yellow" py="xs" role="note">
          The rules are idle until there is an assignee.
        </Alert>
      )}
      {rules.map((rule, index) => (
        <Rule
          key={index}
          name={`Rule ${index + 1}`}
          rule={rule}
          error={errorAt(`escalation.rules.${index}`)}
          onChange={(fields) => change({ rules: rules.with(index, { ...rule, ...fields }) })}
          onRemove={() => change({ rules: rules.toSpliced(index, 1) })}
        />
      ))}
    </Section>
  );
}

import { ActionIcon, Card, Group, Input, NativeSelect, TagsInput } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { EscalationRule } from '../../../src/contract/agent.ts';
import { nameOf } from '../names.ts';
import { ONE_A_LINE } from './field.ts';

const TOPICS = EscalationRule.shape.topic.unwrap().options;
const ATTEMPTS = Array.from({ length: 10 }, (_, index) => ({
  value: String(index + 1),
  label: index === 0 ? '1 message' : `${index + 1} messages`,
}));

interface RuleProps {
  name: string;
  rule: EscalationRule;
  error: string | undefined;
  onChange(fields: Partial<EscalationRule>): void;
  onRemove(): void;
}

export function Rule({ name, rule, error, onChange, onRemove }: RuleProps) {
  return (
    <Card role="group" aria-label={name} p="sm">
      <Group gap="xs" align="flex-start">
        <NativeSelect
          label="After"
          data={ATTEMPTS}
          value={rule.attempts}
          onChange={({ target }) => onChange({ attempts: Number(target.value) })}
        />
        <NativeSelect
          label="About"
          data={[{ value: '', label: 'No topic' }, ...TOPICS.map((value) => ({ value, label: nameOf(value) }))]}
          value={rule.topic ?? ''}
          onChange={({ target }) => onChange({ topic: TOPICS.find((topic) => topic === target.value) })}
        />
        <TagsInput
          {...ONE_A_LINE}
          label="Or with keywords"
          placeholder="Add a keyword"
          flex="1 1 12rem"
          value={rule.keywords}
          onChange={(keywords) => onChange({ keywords })}
        />
        <ActionIcon variant="subtle" color="gray" mt={28} aria-label={`Remove ${name}`} onClick={onRemove}>
          <IconTrash size={16} />
        </ActionIcon>
      </Group>
      {error && <Input.Error mt={6}>{error}</Input.Error>}
    </Card>
  );
}

import { Group, Stack, Text, Title } from '@mantine/core';
import type { LeadDetails } from '../../src/contract/api/leads.ts';
import { DETAIL_LABELS } from '../../src/contract/lead.ts';
import { Time } from '../parts/time.tsx';
import { Written } from '../parts/written.tsx';
import { GRADES, Grade } from './grade.tsx';

/** Each grading with what was learned then, newest first. */
export function History({ notes }: Pick<LeadDetails, 'notes'>) {
  return (
    <Stack component="section" aria-label="Notes and grades">
      <Title order={3}>Notes and grades</Title>
      {notes.map(({ id, temperature, text, reason, learned, at }, index) => {
        const before = notes[index + 1]?.temperature;
        const details = Object.entries({ ...DETAIL_LABELS, reason: 'Why' }).flatMap(([field, label]) => {
          const value = field === 'reason' ? reason : learned[field];
          return value ? { label, value } : [];
        });
        return (
          <Stack key={id} gap={4} pl="sm" style={{ borderLeft: '2px solid var(--foyer-line)' }}>
            <Group gap="xs" c="dimmed" fz="xs">
              <Grade temperature={temperature} />
              {before && before !== temperature && <span>was {GRADES[before].label.toLowerCase()}</span>}
              <Text inherit ml="auto">
                <Time at={at} />
              </Text>
            </Group>
            {text && <Written size="sm">{text}</Written>}
            <div>
              {details.map(({ label, value }) => (
                <Text key={label} size="xs" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
                  {label}: <bdi>{value}</bdi>
                </Text>
              ))}
            </div>
          </Stack>
        );
      })}
    </Stack>
  );
}

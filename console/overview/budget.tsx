import { Card, Group, Progress, Text, Title } from '@mantine/core';
import type { Overview } from '../../src/contract/api/overview.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { TextLink } from '../parts/links.tsx';
import { dollars } from '../parts/measures.ts';

export function Budget({ cap, spent, isOver }: Overview['budget']) {
  const { slug } = useWorkspace();
  const used = cap ? Math.min(100, (100 * spent) / cap) : 0;
  const nearing = used >= 80 ? 'yellow.5' : 'violet.5';
  return (
    <Card component="section" aria-label="Budget" bg="transparent" mt={-4}>
      <Group justify="space-between">
        <Title order={2} fz="sm" fw={500} c="dimmed">
          This month's budget for models
        </Title>
        <TextLink to="/w/$slug/settings" params={{ slug }} size="xs">
          {cap ? 'Change' : 'Set a budget'}
        </TextLink>
      </Group>
      <Text size="sm" mt={4}>
        <b>{dollars(spent)}</b> {cap ? `of ${dollars(cap)}.` : 'so far, with no limit.'}
        {isOver && " Customers' messages now go to the inbox."}
      </Text>
      {cap && (
        <Progress
          aria-label="Share of the budget spent"
          value={used}
          color={isOver ? 'red.6' : nearing}
          size="sm"
          mt="xs"
        />
      )}
    </Card>
  );
}

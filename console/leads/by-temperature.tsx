import { Card, Group, Progress, Text, Title } from '@mantine/core';
import { leadsApi } from '../../src/contract/api/leads.ts';
import { Temperature } from '../../src/contract/lead.ts';
import { useApi } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { TextLink } from '../parts/links.tsx';
import { GRADES } from './grade.tsx';

/** The overview's card. A workspace with no new leads has none. */
export function LeadsByTemperature({ days }: { days: number }) {
  const { slug } = useWorkspace();
  const counts = useApi(leadsApi.summary, { query: { days } }, { keepPrevious: true }).data?.temperatures;
  const total = counts ? counts.hot + counts.warm + counts.cold : 0;
  if (!counts || total === 0) return null;
  return (
    <Card component="section" aria-label="New leads" bg="transparent" mt={-4}>
      <Title order={2} fz="sm" fw={500} c="dimmed">
        New leads
      </Title>
      <Group gap="lg" align="baseline">
        <Text fz={26} fw={600} lh={1.35} mr="auto">
          {total.toLocaleString()}
        </Text>
        {Temperature.options.map((temperature) => (
          <TextLink
            key={temperature}
            to="/w/$slug/leads"
            params={{ slug }}
            search={{ temperature }}
            size="sm"
            c="inherit"
          >
            <b>{counts[temperature].toLocaleString()}</b> {temperature}
          </TextLink>
        ))}
      </Group>
      <Progress.Root size="sm" mt="xs" aria-hidden>
        {Temperature.options.map((each) => (
          <Progress.Section
            key={each}
            value={(100 * counts[each]) / total}
            color={`${GRADES[each].color}.5`}
            withAria={false}
          />
        ))}
      </Progress.Root>
    </Card>
  );
}

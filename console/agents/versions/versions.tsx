import { Badge, Group, Text } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { versionsApi } from '../../../src/contract/api/versions.ts';
import { usePages } from '../../api/hooks.ts';
import classes from '../../parts/links.module.css';
import { Section } from '../../parts/page.tsx';
import { Loaded, LoadMore } from '../../parts/states.tsx';
import { Time } from '../../parts/time.tsx';
import { useAgent } from '../agent.ts';

export function Versions() {
  const { version, params } = useAgent();
  const versions = usePages(versionsApi.list, { params, query: { limit: 5 } });
  return (
    <Section title="Versions" description="Open one to compare it, or to roll back to it.">
      <Loaded query={versions}>
        {(items) => (
          <div>
            {items.map(({ number, publishedBy, publishedAt }) => (
              <Link
                key={number}
                to="/w/$slug/agents/$agent"
                params={params}
                search={{ from: number === version ? Math.max(1, version - 1) : version, to: number }}
                resetScroll={false}
                className={classes.row}
              >
                <Group gap="xs" wrap="nowrap">
                  <Text size="sm" fw={500} flex="none">
                    Version {number}
                  </Text>
                  {number === version && (
                    <Badge color="green" flex="none">
                      Published
                    </Badge>
                  )}
                  <Text size="xs" c="dimmed" ml="auto" truncate>
                    {publishedBy}
                  </Text>
                  <Text size="xs" c="dimmed">
                    <Time at={publishedAt} />
                  </Text>
                </Group>
              </Link>
            ))}
          </div>
        )}
      </Loaded>
      <LoadMore query={versions} />
    </Section>
  );
}

import { Box, Button, Card, Divider, Group, Text } from '@mantine/core';
import { IconAlertTriangle, IconCheck } from '@tabler/icons-react';
import { Fragment } from 'react';
import { ALERT_TITLES, pathToMend } from '../../src/contract/alert.ts';
import { type Alert, overviewApi } from '../../src/contract/api/overview.ts';
import { useAction, usePages } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { ButtonLink } from '../parts/links.tsx';
import { Loaded, LoadMore } from '../parts/states.tsx';
import { Time } from '../parts/time.tsx';
import { Written } from '../parts/written.tsx';
import { inFormsWords } from '../settings/parts/words.ts';

/** Takes no room while there are none. */
export function OpenAlerts() {
  const alerts = usePages(overviewApi.alerts, { query: { limit: 5 } });
  if (alerts.isPending || alerts.data?.length === 0) return null;
  return (
    <section aria-label="Alerts">
      <Loaded query={alerts}>{(items) => <AlertList alerts={items} />}</Loaded>
      <LoadMore query={alerts} />
    </section>
  );
}

export function AlertList({ alerts }: { alerts: Alert[] }) {
  return (
    <Card padding={0} bg="transparent">
      {alerts.map((alert, index) => (
        <Fragment key={alert.id}>
          {index > 0 && <Divider color="var(--foyer-line)" />}
          <AlertRow alert={alert} />
        </Fragment>
      ))}
    </Card>
  );
}

function AlertRow({ alert }: { alert: Alert }) {
  const { slug } = useWorkspace();
  const dismiss = useAction(overviewApi.dismiss);
  const Icon = alert.resolvedAt ? IconCheck : IconAlertTriangle;
  const color = alert.resolvedAt ? 'var(--mantine-color-dimmed)' : 'var(--mantine-color-red-text)';
  return (
    <Group px="md" py="sm" gap="xs" align="flex-start" wrap="nowrap">
      <Icon size={17} color={color} style={{ flex: 'none', marginTop: 2 }} />
      <Group gap="xs" flex={1} miw={0}>
        <Box flex="1 1 18rem" miw={0}>
          <Text size="sm" fw={500}>
            {ALERT_TITLES[alert.kind]}
            <Text span size="xs" c="dimmed" ml="xs">
              <Time at={alert.raisedAt} />
            </Text>
          </Text>
          <Written size="sm" c="dimmed">
            {inFormsWords(alert.text)}
          </Written>
        </Box>
        {!alert.resolvedAt && (
          <Group gap={4}>
            <ButtonLink to={pathToMend(slug, alert)} variant="default" size="xs">
              Open
            </ButtonLink>
            <Button
              variant="subtle"
              color="gray"
              size="xs"
              loading={dismiss.isPending}
              onClick={() => dismiss.mutate({ params: { id: alert.id } })}
            >
              Dismiss
            </Button>
          </Group>
        )}
      </Group>
    </Group>
  );
}

import { Text } from '@mantine/core';
import { overviewApi } from '../../src/contract/api/overview.ts';
import { useApi, usePages } from '../api/hooks.ts';
import { Page, Section } from '../parts/page.tsx';
import { Loaded, LoadMore } from '../parts/states.tsx';
import { SETTINGS_WIDTH } from '../settings/parts/connections.tsx';
import { AlertList } from './alerts.tsx';
import { EmailForm, WebhookForm } from './destinations.tsx';

export function AlertSettings() {
  const destinations = useApi(overviewApi.destinations);
  const earlier = usePages(overviewApi.alerts, { query: { state: 'over', limit: 10 } });
  const none = (
    <Text size="sm" c="dimmed">
      None yet. Alerts appear here once they are mended or dismissed.
    </Text>
  );
  return (
    <Page
      title="Alerts"
      description="Alerts always show on the overview. Send them on as well, so that someone hears at night."
      width={SETTINGS_WIDTH}
    >
      <Loaded query={destinations}>
        {({ email, webhook }) => (
          <>
            <Section title="By email" description="Through your own mail server (SMTP).">
              <EmailForm saved={email} />
            </Section>
            <Section
              title="By webhook"
              description="A JSON request to your own system, signed as Standard Webhooks describes."
            >
              <WebhookForm saved={webhook} />
            </Section>
          </>
        )}
      </Loaded>
      <Section title="Earlier alerts">
        <Loaded query={earlier} empty={none}>
          {(items) => <AlertList alerts={items} />}
        </Loaded>
        <LoadMore query={earlier} />
      </Section>
    </Page>
  );
}

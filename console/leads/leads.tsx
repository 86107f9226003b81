import { Alert, Button, Group, Text } from '@mantine/core';
import { IconSearchOff, IconTargetArrow } from '@tabler/icons-react';
import { leadsApi, type SyncState } from '../../src/contract/api/leads.ts';
import { Temperature } from '../../src/contract/lead.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { ButtonLink } from '../parts/links.tsx';
import { Page } from '../parts/page.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { Filters } from './filters.tsx';
import { LeadDrawer } from './lead-drawer.tsx';
import { LeadGroup } from './lead-group.tsx';
import { LEADS_WIDTH, Tabs } from './tabs.tsx';
import { useView } from './view.ts';

export function Leads() {
  const { can } = useWorkspace();
  const { filter, lead, change } = useView();
  const summary = useApi(leadsApi.summary, { query: filter }, { keepPrevious: true });
  const all = useApi(leadsApi.summary).data;
  const hasCrm = Boolean(all && all.crm !== 'none');
  const consultants = all?.consultants ?? [];
  return (
    <Page title="Leads" width={LEADS_WIDTH}>
      <Tabs />
      <Filters consultants={consultants} hasCrm={hasCrm} />
      {all && hasCrm && can('admin') && <Backlog {...all.syncs} />}
      <Loaded query={summary}>
        {({ temperatures }) => {
          const present = Temperature.options.filter((each) => temperatures[each] > 0);
          if (present.length === 0) return <NoLeads isFiltered={Object.values(filter).some(Boolean)} />;
          return present.map((each) => (
            <LeadGroup key={each} temperature={each} count={temperatures[each]} hasCrm={hasCrm} />
          ));
        }}
      </Loaded>
      {lead && (
        <LeadDrawer id={lead} consultants={consultants} hasCrm={hasCrm} onClose={() => change({ lead: undefined })} />
      )}
    </Page>
  );
}

function Backlog({ failed, unsent }: Record<SyncState, number>) {
  const send = useAction(leadsApi.syncAll, { done: 'On their way' });
  const count = failed + unsent;
  if (count === 0) return null;
  return (
    <Alert color={failed > 0 ? 'red' : 'gray'} py="xs" role="status">
      <Group justify="space-between" gap="xs">
        <Text size="sm">
          {count === 1 ? 'One lead has' : `${count.toLocaleString()} leads have`} not reached the CRM.
        </Text>
        <Button variant="default" size="xs" loading={send.isPending} onClick={() => send.mutate({})}>
          Send now
        </Button>
      </Group>
    </Alert>
  );
}

function NoLeads({ isFiltered }: { isFiltered: boolean }) {
  const { slug } = useWorkspace();
  const clear = (
    <ButtonLink to="/w/$slug/leads" params={{ slug }} variant="default">
      Clear filters
    </ButtonLink>
  );
  return isFiltered ? (
    <Empty icon={IconSearchOff} title="No lead matches" action={clear} />
  ) : (
    <Empty icon={IconTargetArrow} title="No leads yet">
      An agent that may capture leads files one here as soon as a customer shows interest. Practice files none.
    </Empty>
  );
}

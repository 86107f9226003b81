import { IconAlertTriangle } from '@tabler/icons-react';
import { overviewApi } from '../../src/contract/api/overview.ts';
import { useApi } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { ButtonLink } from '../parts/links.tsx';

/** Sits in the navigation, above the account's menu, for admins and owners. */
export function AlertsIndicator() {
  const { slug } = useWorkspace();
  const { items = [], next } = useApi(overviewApi.alerts, { query: { limit: 20 } }).data ?? {};
  return (
    <div role="status">
      {items.length > 0 && (
        <ButtonLink
          to="/w/$slug/overview"
          params={{ slug }}
          variant="light"
          color="red"
          justify="flex-start"
          px={8}
          fullWidth
          leftSection={<IconAlertTriangle size={17} />}
        >
          {items.length === 1 ? '1 alert' : `${items.length}${next ? '+' : ''} alerts`}
        </ButtonLink>
      )}
    </div>
  );
}

import { Stack } from '@mantine/core';
import {
  IconBriefcase,
  IconChartBar,
  IconInbox,
  IconMessage,
  IconMessageChatbot,
  IconSettings,
  IconTargetArrow,
} from '@tabler/icons-react';
import type { Membership } from '../../src/contract/api/accounts.ts';
import { AlertsIndicator } from '../overview/alerts-indicator.tsx';
import { NavigationLink } from '../parts/links.tsx';
import { AccountMenu, Switcher } from './menus.tsx';
import { useWorkspace } from './workspace.ts';

const AREAS = [
  { label: 'Overview', to: '/w/$slug/overview', icon: IconChartBar, role: 'admin' },
  { label: 'Inbox', to: '/w/$slug/inbox', icon: IconInbox, role: 'staff', ofCustomers: true },
  { label: 'Leads', to: '/w/$slug/leads', icon: IconTargetArrow, role: 'staff', ofCustomers: true },
  { label: 'Matters', to: '/w/$slug/matters', icon: IconBriefcase, role: 'staff' },
  { label: 'Ask', to: '/w/$slug/ask', icon: IconMessage, role: 'staff' },
  { label: 'Agents', to: '/w/$slug/agents', icon: IconMessageChatbot, role: 'admin' },
  { label: 'Settings', to: '/w/$slug/settings', icon: IconSettings, role: 'admin' },
] as const;

export function Navigation({ workspaces, onNavigate }: { workspaces: Membership[]; onNavigate(): void }) {
  const { slug, can, hasCustomers } = useWorkspace();
  const areas = AREAS.filter((area) => can(area.role) && (hasCustomers || !('ofCustomers' in area)));
  return (
    <>
      <Switcher workspaces={workspaces} />
      <Stack gap={2} mt="sm" flex={1} onClick={onNavigate}>
        {areas.map(({ label, to, icon: Icon }) => (
          <NavigationLink key={to} to={to} params={{ slug }} label={label} leftSection={<Icon size={17} />} />
        ))}
      </Stack>
      <Stack gap={4}>
        {can('admin') && <AlertsIndicator />}
        <AccountMenu onNavigate={onNavigate} />
      </Stack>
    </>
  );
}

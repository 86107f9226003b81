import { Box, Flex } from '@mantine/core';
import { Outlet } from '@tanstack/react-router';
import { useWorkspace } from '../frame/workspace.ts';
import { NavigationLink } from '../parts/links.tsx';
import { EditsGuard } from './parts/edits-guard.tsx';

const SECTIONS = [
  { label: 'General', to: '/w/$slug/settings' },
  { label: 'Channels', to: '/w/$slug/settings/channels' },
  { label: 'Models', to: '/w/$slug/settings/models' },
  { label: 'Tools', to: '/w/$slug/settings/tools' },
  { label: 'CRM', to: '/w/$slug/settings/crm' },
  { label: 'Consultants', to: '/w/$slug/settings/consultants' },
  { label: 'Follow-ups', to: '/w/$slug/settings/follow-ups' },
  { label: 'Members', to: '/w/$slug/settings/members' },
  { label: 'Alerts', to: '/w/$slug/settings/alerts' },
  { label: 'Audit log', to: '/w/$slug/settings/audit-log' },
] as const;

export function SettingsLayout() {
  const { slug } = useWorkspace();
  return (
    <Flex direction={{ base: 'column', md: 'row' }}>
      <Flex
        component="nav"
        aria-label="Settings"
        direction={{ base: 'row', md: 'column' }}
        gap={2}
        w={{ md: 184 }}
        px="sm"
        pt={{ base: 'xs', md: 'xl' }}
        wrap="wrap"
        flex="none"
        h="fit-content"
        pos={{ md: 'sticky' }}
        top={0}
      >
        {SECTIONS.map(({ label, to }) => (
          <NavigationLink
            key={to}
            to={to}
            params={{ slug }}
            activeOptions={{ exact: label === 'General', includeSearch: false }}
            label={label}
            w="auto"
            flex="none"
          />
        ))}
      </Flex>
      <Box flex={1} miw={0}>
        <EditsGuard>
          <Outlet />
        </EditsGuard>
      </Box>
    </Flex>
  );
}

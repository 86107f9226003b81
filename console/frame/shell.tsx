import { Alert, AppShell, Burger, Group, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconLock } from '@tabler/icons-react';
import { Navigate, Outlet, useParams, useRouterState } from '@tanstack/react-router';
import { useEffect } from 'react';
import type { Membership } from '../../src/contract/api/accounts.ts';
import { useLiveUpdates } from '../api/live.ts';
import { InboxNotifier } from '../inbox/notifications.tsx';
import { ButtonLink } from '../parts/links.tsx';
import { Empty } from '../parts/states.tsx';
import { lastWorkspace } from './last-workspace.ts';
import { Navigation } from './navigation.tsx';
import { SignedIn } from './signed-in.tsx';
import { useWorkspace, WorkspaceContext } from './workspace.ts';

export function Shell() {
  const { slug } = useParams({ from: '/w/$slug' });
  return (
    <SignedIn>
      {(account, workspaces) => {
        const workspace = workspaces.find((each) => each.slug === slug);
        if (!workspace || workspace.suspended) return <Closed suspended={Boolean(workspace)} />;
        return (
          <WorkspaceContext key={slug} value={{ ...workspace, account }}>
            <Layout workspaces={workspaces} />
          </WorkspaceContext>
        );
      }}
    </SignedIn>
  );
}

export function WorkspaceHome() {
  const { slug, can, hasCustomers } = useWorkspace();
  const work = hasCustomers ? '/w/$slug/inbox' : '/w/$slug/matters';
  return <Navigate to={can('admin') ? '/w/$slug/overview' : work} params={{ slug }} replace />;
}

function Layout({ workspaces }: { workspaces: Membership[] }) {
  const { slug, name } = useWorkspace();
  const [opened, { toggle, close }] = useDisclosure();
  useEffect(() => lastWorkspace.set(slug), [slug]);
  // The last screen stays while the next one's code loads.
  const isLeaving = useRouterState({
    select: ({ location, resolvedLocation }) => location.href !== resolvedLocation?.href,
  });
  const lost = useLiveUpdates(slug);
  return (
    <AppShell
      header={{ height: { base: 48, sm: 0 } }}
      navbar={{ width: 224, breakpoint: 'sm', collapsed: { mobile: !opened } }}
      transitionDuration={0}
    >
      <AppShell.Header hiddenFrom="sm">
        <Group h="100%" px="sm" gap="sm" wrap="nowrap">
          <Burger size="sm" opened={opened} onClick={toggle} aria-label="Navigation" aria-expanded={opened} />
          <Text fw={600} dir="auto" truncate>
            {name}
          </Text>
        </Group>
      </AppShell.Header>
      <AppShell.Navbar p="xs" bg="var(--foyer-panel)" visibleFrom={opened ? undefined : 'sm'} aria-label="Main">
        <Navigation workspaces={workspaces} onNavigate={close} />
      </AppShell.Navbar>
      <AppShell.Main aria-busy={isLeaving} style={{ cursor: isLeaving ? 'progress' : undefined }}>
        <Outlet />
        <InboxNotifier />
        {lost && (
          <Alert color="yellow" variant="filled" pos="fixed" top={8} right={8} py={6} style={{ zIndex: 300 }}>
            Reconnecting. What you see may be out of date.
          </Alert>
        )}
      </AppShell.Main>
    </AppShell>
  );
}

function Closed({ suspended }: { suspended: boolean }) {
  return (
    <main>
      <Empty
        icon={IconLock}
        title={suspended ? 'This workspace is suspended' : 'You have no access to this workspace'}
        action={<ButtonLink to="/">Go to your workspaces</ButtonLink>}
      >
        {suspended ? "The server's owner can resume it." : 'If it exists, one of its admins can invite you.'}
      </Empty>
    </main>
  );
}

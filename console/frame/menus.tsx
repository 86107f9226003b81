import { Avatar, Menu, NavLink, useMantineColorScheme } from '@mantine/core';
import { IconCheck, IconLayoutList, IconLogout, IconPlus, IconSelector, IconUser } from '@tabler/icons-react';
import { useNavigate } from '@tanstack/react-router';
import { accountsApi, type Membership } from '../../src/contract/api/accounts.ts';
import { useAction } from '../api/hooks.ts';
import { useWorkspace } from './workspace.ts';

const SCHEMES = [
  ['auto', 'As the system'],
  ['light', 'Light'],
  ['dark', 'Dark'],
] as const;

const tick = (chosen: boolean) => chosen && <IconCheck size={15} aria-label="Chosen" />;

export function Switcher({ workspaces }: { workspaces: Membership[] }) {
  const current = useWorkspace();
  const navigate = useNavigate();
  return (
    <Menu width={240} position="bottom-start">
      <Menu.Target>
        <NavLink
          component="button"
          c="var(--mantine-color-text)"
          noWrap
          label={<bdi>{current.name}</bdi>}
          leftSection={<Avatar name={current.name} size={24} radius="sm" color="brand" variant="filled" aria-hidden />}
          rightSection={<IconSelector size={15} />}
        />
      </Menu.Target>
      <Menu.Dropdown mah="70dvh" style={{ overflowY: 'auto' }}>
        <Menu.Label>Workspaces</Menu.Label>
        {workspaces.map(({ slug, name }) => (
          <Menu.Item
            key={slug}
            rightSection={tick(slug === current.slug)}
            onClick={() => navigate({ to: '/w/$slug', params: { slug } })}
          >
            <bdi>{name}</bdi>
          </Menu.Item>
        ))}
        {current.account.ownsServer && (
          <>
            <Menu.Divider />
            <Menu.Item leftSection={<IconLayoutList size={15} />} onClick={() => navigate({ to: '/server' })}>
              All workspaces
            </Menu.Item>
            <Menu.Item leftSection={<IconPlus size={15} />} onClick={() => navigate({ to: '/server/new' })}>
              New workspace
            </Menu.Item>
          </>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}

export function AccountMenu({ onNavigate }: { onNavigate(): void }) {
  const { account, slug } = useWorkspace();
  const navigate = useNavigate();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const signOut = useAction(accountsApi.signOut, { loads: () => '/sign-in' });
  return (
    <Menu width={204} position="top-start">
      <Menu.Target>
        <NavLink
          component="button"
          noWrap
          label={<bdi>{account.name}</bdi>}
          leftSection={<Avatar name={account.name} size={24} variant="default" aria-hidden />}
        />
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>Appearance</Menu.Label>
        {SCHEMES.map(([scheme, label]) => (
          <Menu.Item key={scheme} rightSection={tick(scheme === colorScheme)} onClick={() => setColorScheme(scheme)}>
            {label}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item
          leftSection={<IconUser size={15} />}
          onClick={() => navigate({ to: '/w/$slug/account', params: { slug } }).then(onNavigate)}
        >
          Account
        </Menu.Item>
        <Menu.Item leftSection={<IconLogout size={15} />} onClick={() => signOut.mutate({})}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

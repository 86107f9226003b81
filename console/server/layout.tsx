import { Group, Image, Text } from '@mantine/core';
import { Outlet } from '@tanstack/react-router';
import { SignOutButton } from '../accounts/sign-out.tsx';
import logo from '../frame/logo.svg';
import { SignedIn } from '../frame/signed-in.tsx';
import { TextLink } from '../parts/links.tsx';

export function ServerLayout() {
  return (
    <SignedIn>
      {(account) => (
        <>
          <Group component="header" h={48} px="md" gap="xs" wrap="nowrap" bg="var(--foyer-panel)">
            <Image src={logo} alt="" w={24} h={24} />
            <TextLink to="/" fw={600} c="inherit" mr="auto">
              Foyer
            </TextLink>
            <Text size="sm" c="dimmed" truncate>
              {account.email}
            </Text>
            <SignOutButton size="xs" flex="none" />
          </Group>
          <main>
            <Outlet />
          </main>
        </>
      )}
    </SignedIn>
  );
}

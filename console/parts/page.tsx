import { Box, Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';

interface Heading {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
}

/** Also names the browser's tab. */
export function PageHeader({ title, description, actions }: Heading) {
  useDocumentTitle(`${title} · Foyer`);
  return <Header order={1} title={title} description={description} actions={actions} />;
}

/** An ordinary screen: a header above a centred column. */
export function Page({
  width = 960,
  children,
  ...heading
}: Heading & { width?: number | string; children: ReactNode }) {
  return (
    <Stack maw={width} mx="auto" px={{ base: 'md', sm: 'xl' }} py={{ base: 'md', sm: 'xl' }} gap="lg">
      <PageHeader {...heading} />
      {children}
    </Stack>
  );
}

export function Section({ children, ...heading }: Heading & { children: ReactNode }) {
  return (
    <Stack component="section" gap="sm">
      <Header order={2} {...heading} />
      {children}
    </Stack>
  );
}

function Header({ order, title, description, actions }: Heading & { order: 1 | 2 }) {
  return (
    <Group justify="space-between" align="flex-start" gap="sm">
      <Box flex="1 1 16rem" miw={0}>
        <Title order={order}>
          <bdi>{title}</bdi>
        </Title>
        {description && (
          <Text component="div" c="dimmed" size="sm" mt={2}>
            {description}
          </Text>
        )}
      </Box>
      {actions && <Group gap="xs">{actions}</Group>}
    </Group>
  );
}

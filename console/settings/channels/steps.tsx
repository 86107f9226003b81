import { Alert, Box, Code, Group, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Channel } from '../../../src/contract/api/settings.ts';
import type { AgentChoice } from './describe.ts';

export interface ChannelFormProps {
  channel: Channel;
  agents: AgentChoice[];
  onSaved(): void;
}

interface StepProps {
  number: number;
  title: string;
  /** Where to go, and what to do there. */
  how?: string;
  children: ReactNode;
}

export function Step({ number, title, how, children }: StepProps) {
  return (
    <Group gap="sm" wrap="nowrap" align="flex-start" mb="xs">
      <ThemeIcon variant="light" size={22} radius="xl" fz="xs" fw={600} aria-hidden>
        {number}
      </ThemeIcon>
      <Stack gap="sm" flex={1} miw={0}>
        <Box>
          <Title order={2} size="h3" lh="22px">
            {title}
          </Title>
          <Text size="sm" c="dimmed">
            {how}
          </Text>
        </Box>
        {children}
      </Stack>
    </Group>
  );
}

/** Shown when the other side could not reach this address. */
export function NeedsPublicAddress({ url, runBy }: { url: string; runBy: string }) {
  const { protocol, hostname, origin } = new URL(url);
  if (protocol === 'https:' && !/^(localhost$|127\.)/.test(hostname)) return null;
  return (
    <Alert color="yellow" role="note" title={`${runBy} cannot reach this address`} style={{ overflowWrap: 'anywhere' }}>
      It needs a public one that starts with https. To try things out, run a tunnel on the server, such as{' '}
      <Code>cloudflared tunnel --url {origin}</Code>. Then start Foyer again with <Code>FOYER_PUBLIC_URL</Code> set to
      the address that the tunnel prints, and open Foyer there.
    </Alert>
  );
}

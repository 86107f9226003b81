import { Box, Drawer, Flex, Stack } from '@mantine/core';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { CatchUp } from '../../inbox/catch-up.tsx';
import { useAgent } from '../agent.ts';
import { Checklist } from '../checklist.tsx';
import { ConfigForm } from '../config/config-form.tsx';
import { ByVersion } from '../rollout/by-version.tsx';
import { Forwarding } from '../rollout/forwarding.tsx';
import { OldBot } from '../rollout/old-bot.tsx';
import { Widen } from '../rollout/widen.tsx';
import { TurnTrace } from '../turn-trace.tsx';
import { Comparison, type Pair } from '../versions/comparison.tsx';
import { Versions } from '../versions/versions.tsx';
import { Audience } from './audience.tsx';
import { Health } from './health.tsx';
import { Limits } from './limits.tsx';
import { RecentTurns } from './recent-turns.tsx';

const HERE = { from: '/w/$slug/agents/$agent/' } as const;

export function StatusTab() {
  const { turn, from, to, widen, forward } = useSearch(HERE);
  const { key } = useAgent();
  const navigate = useNavigate(HERE);
  const show = (search: Partial<Pair>, replace = false) => navigate({ search, replace, resetScroll: false });
  return (
    <Flex
      direction={{ base: 'column', lg: 'row' }}
      gap={{ base: 'xl', lg: 48 }}
      px={{ base: 'md', sm: 'xl' }}
      py="lg"
      maw={1280}
      mx="auto"
    >
      <Stack w={{ lg: 360 }} flex="none" gap="xl">
        <CatchUp agent={key} />
        <Checklist />
        <Audience />
        <OldBot />
        <Health />
        <ByVersion />
        <RecentTurns />
        <Versions />
        <Limits />
      </Stack>
      <Box flex={1} miw={0}>
        <ConfigForm />
      </Box>
      <Drawer title={<b>Trace</b>} position="right" size={480} opened={Boolean(turn)} onClose={() => show({})}>
        {turn && <TurnTrace id={turn} />}
      </Drawer>
      {from && to && <Comparison from={from} to={to} onChange={(pair) => show(pair, true)} onClose={() => show({})} />}
      {widen && <Widen rollout={widen} onClose={() => show({})} />}
      {forward && <Forwarding channel={forward} onClose={() => show({})} />}
    </Flex>
  );
}

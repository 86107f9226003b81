import { Flex, Stack, Text } from '@mantine/core';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { mattersApi } from '../../../src/contract/api/matters.ts';
import { playgroundApi, RunOptions } from '../../../src/contract/api/playground.ts';
import { useApi } from '../../api/hooks.ts';
import { Section } from '../../parts/page.tsx';
import { Loaded } from '../../parts/states.tsx';
import { useAgent } from '../agent.ts';
import { Checklist } from '../checklist.tsx';
import { TurnTrace } from '../turn-trace.tsx';
import { InApp } from './in-app.tsx';
import { Phone, Thread } from './phone.tsx';
import { RunControls } from './run-controls.tsx';
import { useSpeaker } from './speaker.ts';

const HERE = { from: '/w/$slug/agents/$agent/playground' } as const;

export function PlaygroundTab() {
  const { params, settings } = useAgent();
  const search = useSearch(HERE);
  const navigate = useNavigate(HERE);
  const runId = search.run;
  const run = useApi(
    playgroundApi.read,
    { params: { ...params, run: runId ?? '' } },
    { enabled: Boolean(runId), about: runId },
  );
  const usualRole = settings.access === 'members' ? 'member' : 'customer';
  const { as = usualRole, version, imitates } = run.data ?? search;
  const usesMatters = as === 'member' && settings.access === 'members';
  const own = useApi(mattersApi.list, { query: { limit: 200 } }, { enabled: usesMatters });
  const matters = (usesMatters && own.data?.items) || [];
  // In the address, an empty key means no matter, and none at all means the first.
  const matter = run.data ? run.data.matter : matters.find(({ key }) => key === (search.matter ?? key))?.key;
  const options = RunOptions.parse({ as, version, imitates, matter });
  const speaker = useSpeaker(runId, options, (id) =>
    navigate({ search: { ...options, run: id }, replace: true, resetScroll: false }),
  );
  const turns = run.data?.bubbles.flatMap((bubble) => (bubble.from === 'agent' && bubble.turnId) || []);
  const traced = search.turn ?? turns?.at(-1);

  function restart(next: RunOptions): void {
    speaker.reset();
    void navigate({ search: { ...next, matter: usesMatters ? (next.matter ?? '') : undefined } });
  }

  return (
    <Stack px={{ base: 'md', sm: 'xl' }} py="md" maw={1280} mx="auto">
      <RunControls options={options} matters={matters} runId={runId} onRestart={restart} />
      <Flex direction={{ base: 'column', md: 'row' }} gap={{ base: 'xl', lg: 48 }}>
        <Phone options={options} speaker={speaker}>
          {runId && <Loaded query={run}>{(run) => <Thread run={run} traced={traced} speaker={speaker} />}</Loaded>}
        </Phone>
        <Stack id="trace" flex={1} miw={0} gap="xl">
          {as === 'member' && <InApp run={runId ? run.data : undefined} />}
          <Section title="Trace">
            {traced ? (
              <TurnTrace id={traced} />
            ) : (
              <Text size="sm" c="dimmed">
                Say something. Here you will see why the agent answered as it did: its prompt, the knowledge and tools
                that it used, and what it cost.
              </Text>
            )}
          </Section>
          <Checklist />
        </Stack>
      </Flex>
    </Stack>
  );
}

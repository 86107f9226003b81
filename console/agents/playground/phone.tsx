import { Avatar, Box, Group, Loader, Stack, Text } from '@mantine/core';
import { IconMessageChatbot } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Run, RunOptions } from '../../../src/contract/api/playground.ts';
import { useAgent } from '../agent.ts';
import { BubbleView } from './bubble.tsx';
import { Composer } from './composer.tsx';
import classes from './phone.module.css';
import type { Speaker } from './speaker.ts';

export function Phone({ options, speaker, children }: { options: RunOptions; speaker: Speaker; children: ReactNode }) {
  const { name, draft, published, version, models } = useAgent();
  const practised = options.version === 'draft' ? draft : null;
  const { model } = practised ?? published;
  const connection = models.find(({ key }) => key === model);
  const answerer =
    !model || connection?.state === 'built-in' ? 'Built-in answerer, no language model' : connection?.name;

  const screen = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (speaker.submittedAt) screen.current?.scrollTo({ top: 0 });
  }, [speaker.submittedAt]);

  return (
    <div className={classes.phone} data-channel={options.imitates}>
      <Group className={classes.bar} gap="xs" wrap="nowrap">
        <Avatar color="brand" size={34} aria-hidden>
          <IconMessageChatbot size={18} stroke={1.5} />
        </Avatar>
        <Box miw={0}>
          <Text size="sm" fw={600} truncate>
            <bdi>{name}</bdi>
          </Text>
          <Text size="xs" c="dimmed" truncate>
            {practised ? 'Draft' : `Version ${version}`} · {answerer ?? 'Its model is switched off'}
          </Text>
        </Box>
      </Group>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={screen} className={classes.screen} role="log" aria-label="Conversation" tabIndex={0}>
        <Stack gap={6} mb="auto">
          <div className={classes.notice}>This is practice. Nothing is sent to anyone.</div>
          {children}
        </Stack>
      </div>
      <Composer speaker={speaker} />
    </div>
  );
}

export function Thread({ run, traced, speaker }: { run: Run; traced: string | undefined; speaker: Speaker }) {
  return (
    <>
      {run.bubbles.map((bubble) => (
        <BubbleView
          key={bubble.id}
          run={run}
          bubble={bubble}
          traced={traced}
          onTap={(choice) => speaker.mutate({ tap: { bubble: bubble.id, choice } })}
        />
      ))}
      {run.state === 'answering' && (
        <Box className={classes.bubble} px="sm" role="status" aria-label="Typing">
          <Loader type="dots" size={28} color="gray" />
        </Box>
      )}
      {run.state === 'handed-off' && (
        <div className={classes.notice}>Here your team would take over, and the agent stays silent.</div>
      )}
    </>
  );
}

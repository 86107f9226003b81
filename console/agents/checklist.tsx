import { Box, Card, Group, Progress, Text, Title, VisuallyHidden } from '@mantine/core';
import { IconChevronRight, IconCircleCheckFilled, IconCircleDashed } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { agentsApi, type ChecklistStep } from '../../src/contract/api/agents.ts';
import { useApi } from '../api/hooks.ts';
import { useSamples } from '../knowledge/samples.tsx';
import classes from '../parts/links.module.css';
import { useAgent } from './agent.ts';

const STEPS = {
  model: {
    title: 'Connect a model',
    why: 'It needs one, with its key, to follow your instructions.',
    to: '/w/$slug/settings/models',
  },
  knowledge: {
    title: 'Add knowledge',
    why: 'The documents that it answers from.',
    to: '/w/$slug/agents/$agent/knowledge',
  },
  evals: { title: 'Pass the evals', why: 'Read what it says before others do.', to: '/w/$slug/agents/$agent/evals' },
  channel: { title: 'Connect a channel', why: 'So that people can reach it.', to: '/w/$slug/settings/channels' },
  live: {
    title: 'Go live',
    why: 'Let it answer everyone it is meant for.',
    to: '/w/$slug/agents/$agent',
    hash: 'audience',
  },
  watch: {
    title: 'Watch it for some days',
    why: 'Three at least, before you retire whatever it replaces.',
    to: '/w/$slug/agents/$agent',
    hash: 'watch',
  },
} as const;

const CHOOSE_MODEL = {
  title: 'Choose a model',
  why: 'One is connected. Pick it, and publish.',
  to: '/w/$slug/agents/$agent',
  hash: 'model',
} as const;

const REPLACE_SAMPLES = {
  title: 'Add your own knowledge',
  why: "And remove the starter's, which is made up.",
  to: '/w/$slug/agents/$agent/knowledge',
} as const;

/** The way from a starter to going live. It leaves once every step is done. */
export function Checklist() {
  const { params, settings } = useAgent();
  const samples = useSamples();
  const listed = useApi(agentsApi.checklist, { params }).data?.steps;
  if (!listed || !samples) return null;
  const hasSamples = samples.length > 0;
  const steps = listed.map(({ step, done }) => ({ step, done: done && !(step === 'knowledge' && hasSamples) }));
  const done = steps.filter((step) => step.done).length;
  if (done === steps.length) return null;
  return (
    <Card component="section" aria-label="Checklist" pb="xs" flex="none">
      <Group justify="space-between">
        <Title order={2} fz="md">
          Get ready for {settings.access === 'members' ? 'your team' : 'customers'}
        </Title>
        <Text size="xs" c="dimmed">
          {done} of {steps.length}
        </Text>
      </Group>
      <Progress value={(100 * done) / steps.length} size="xs" my="xs" aria-label="Steps done" />
      {steps.map((step) => (
        <Step key={step.step} {...step} hasSamples={hasSamples} />
      ))}
    </Card>
  );
}

function Step({ step, done, hasSamples }: ChecklistStep & { hasSamples: boolean }) {
  const { params, model, models } = useAgent();
  function wayOn() {
    if (step === 'knowledge' && hasSamples) return REPLACE_SAMPLES;
    if (step !== 'model') return STEPS[step];
    if (!done && models.some(({ state }) => state === 'ready')) return CHOOSE_MODEL;
    // Changing the connection that the agent already names needs no new version.
    return model.key ? ({ ...STEPS.model, to: '/w/$slug/settings/models/$key' } as const) : STEPS.model;
  }
  const { title, why, ...target } = wayOn();
  return (
    <Link
      {...target}
      params={{ ...params, key: model.key ?? '' }}
      className={classes.row}
      activeOptions={{ exact: true, includeHash: true }}
    >
      <Group gap="xs" wrap="nowrap">
        {done ? (
          <IconCircleCheckFilled size={18} color="var(--mantine-color-brand-text)" />
        ) : (
          <IconCircleDashed size={18} color="var(--mantine-color-dimmed)" />
        )}
        <Box flex={1}>
          <Text size="sm" fw={500} c={done ? 'dimmed' : undefined}>
            {title}
            {done && <VisuallyHidden>: done</VisuallyHidden>}
          </Text>
          <Text size="xs" c="dimmed" hidden={done}>
            {why}
          </Text>
        </Box>
        {!done && <IconChevronRight size={14} color="var(--mantine-color-dimmed)" />}
      </Group>
    </Link>
  );
}

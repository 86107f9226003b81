import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { rolloutApi } from '../../../src/contract/api/rollout.ts';
import type { VersionOrDraft } from '../../../src/contract/api/versions.ts';
import { useApi } from '../../api/hooks.ts';
import classes from '../../evals/evals.module.css';
import { useWorkspace } from '../../frame/workspace.ts';
import { Loaded } from '../../parts/states.tsx';
import { useAgent } from '../agent.ts';
import { Step } from './gate-step.tsx';

/** Rather than on every change to a conversation, of which a busy workspace has hundreds a second. */
const LOOK_AGAIN_MS = 2000;

interface GatedProps {
  /** What would be published. With none, it is the gate to widening the rollout. */
  publish?: VersionOrDraft;
  /** The button's label: a verb. */
  action: string;
  note: ReactNode;
  loading: boolean;
  onPass(override?: string): void;
}

/** A button behind the gate, under the steps that open it. */
export function Gated({ publish, action, note, loading, onPass }: GatedProps) {
  const { can } = useWorkspace();
  const { params } = useAgent();
  const gate = useApi(rolloutApi.gate, { params, query: { publish } }, { refetchInterval: LOOK_AGAIN_MS });
  const [reason, setReason] = useState<string>();
  return (
    <Loaded query={gate}>
      {({ open, steps, lead }) => {
        const overriding = !open && reason !== undefined;
        return (
          <Stack gap="sm">
            {!open && (
              <Text size="sm">
                {publish
                  ? 'People already use this agent, so a change like this one is tested first.'
                  : 'First pass the evals, then try it yourself on the real channel. Each step ticks itself as it happens.'}
              </Text>
            )}
            {steps.length > 0 && (
              <section aria-label="Gate" className={classes.rows}>
                {steps.map((step) => (
                  <Step key={step.step} {...step} lead={lead} publish={publish} />
                ))}
              </section>
            )}
            {overriding && (
              <TextInput
                label="Why go ahead anyway?"
                description="The audit log keeps this, with your name."
                autoFocus
                maxLength={500}
                value={reason}
                onChange={({ target }) => setReason(target.value)}
              />
            )}
            <Group justify="flex-end" gap="xs">
              <Text size="xs" c="dimmed" flex="1 1 12rem">
                {open || can('owner') ? note : 'Only an owner can override the gate.'}
              </Text>
              <Group gap="xs">
                {!open && !overriding && can('owner') && (
                  <Button variant="default" onClick={() => setReason('')}>
                    Override…
                  </Button>
                )}
                <Button
                  color={overriding ? 'red' : undefined}
                  loading={loading}
                  disabled={!open && !reason?.trim()}
                  onClick={() => onPass(overriding ? reason : undefined)}
                >
                  {action}
                </Button>
              </Group>
            </Group>
          </Stack>
        );
      }}
    </Loaded>
  );
}

import { Badge, Box, Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { type Gate, type GateStep, rolloutApi } from '../../../src/contract/api/rollout.ts';
import type { VersionOrDraft } from '../../../src/contract/api/versions.ts';
import { useAction, useApi } from '../../api/hooks.ts';
import classes from '../../evals/evals.module.css';
import { Mark, Marked } from '../../evals/marks.tsx';
import { useStartRun } from '../../evals/start-run.tsx';
import { useWorkspace } from '../../frame/workspace.ts';
import { ButtonLink, TextLink } from '../../parts/links.tsx';
import { Loaded } from '../../parts/states.tsx';
import { useAgent } from '../agent.ts';
import { nameOf } from '../names.ts';
import { CanaryNumbers } from '../status/canary-numbers.tsx';

const TITLES: Record<GateStep['step'], string> = {
  evals: 'A green run of the evals',
  received: 'A real message',
  answered: 'An answer to it',
  delivered: 'The answer delivered',
  lead: 'A lead filed',
  synced: 'The lead in the CRM',
  assigned: 'The lead assigned',
  graded: 'Its grade confirmed',
};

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

function Step({ step, done, detail, lead, publish }: GateStep & Pick<Gate, 'lead'> & Pick<GatedProps, 'publish'>) {
  return (
    <Marked
      mark={<Mark status={done ? 'passed' : 'waiting'} label={done ? 'Done' : 'Not done'} />}
      title={TITLES[step]}
      details={done && step !== 'evals' ? [] : [detail]}
    >
      {step === 'evals' && !done && <ToEvals version={publish ?? 'published'} />}
      {step === 'received' && !done && <ListNumber />}
      {step === 'graded' && !done && lead && <ConfirmGrade lead={lead} />}
    </Marked>
  );
}

function ToEvals({ version }: { version: VersionOrDraft | 'published' }) {
  const { params } = useAgent();
  const { start, isPending } = useStartRun();
  if (typeof version === 'number') {
    return <Text size="xs">An earlier version cannot be run. Put its content in the draft, and run that.</Text>;
  }
  return (
    <Group gap={6} mt={6}>
      <Button variant="default" size="compact-xs" loading={isPending} onClick={() => start({ version })}>
        Run them now
      </Button>
      <ButtonLink variant="default" size="compact-xs" to="/w/$slug/agents/$agent/evals" params={params}>
        See the runs
      </ButtonLink>
    </Group>
  );
}

function ListNumber() {
  if (!useAgent().channels.some(({ kind }) => kind === 'whatsapp')) return null;
  return (
    <Box mt={6} maw={360}>
      <CanaryNumbers />
    </Box>
  );
}

function ConfirmGrade({ lead }: { lead: NonNullable<Gate['lead']> }) {
  const { params } = useAgent();
  const confirm = useAction(rolloutApi.confirmGrade);
  return (
    <Group gap="xs" mt={6}>
      <Badge color="gray">{nameOf(lead.temperature)}</Badge>
      <TextLink size="xs" to="/w/$slug/leads" params={params} search={{ lead: lead.id }} target="_blank">
        Read the lead
      </TextLink>
      <Button
        variant="default"
        size="compact-xs"
        loading={confirm.isPending}
        onClick={() => confirm.mutate({ params, body: lead })}
      >
        Confirm the grade
      </Button>
    </Group>
  );
}

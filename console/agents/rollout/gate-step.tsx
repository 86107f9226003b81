import { Badge, Box, Button, Group, Text } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import { type Gate, type GateStep, rolloutApi } from '../../../src/contract/api/rollout.ts';
import { type VersionOrDraft, versionsApi } from '../../../src/contract/api/versions.ts';
import { useAction } from '../../api/hooks.ts';
import { Mark, Marked } from '../../evals/marks.tsx';
import { useStartRun } from '../../evals/start-run.tsx';
import { ButtonLink, TextLink } from '../../parts/links.tsx';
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

export function Step({
  step,
  done,
  detail,
  lead,
  publish,
}: GateStep & Pick<Gate, 'lead'> & { publish?: VersionOrDraft }) {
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
  if (typeof version === 'number') return <ToDraft from={version} />;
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

function ToDraft({ from }: { from: number }) {
  const { version, hasDraft, params } = useAgent();
  const navigate = useNavigate();
  const copy = useAction(versionsApi.startDraft, {
    onSuccess: () =>
      navigate({ to: '/w/$slug/agents/$agent', params, search: { from: version, to: 'draft' }, resetScroll: false }),
  });
  return (
    <Group gap={6} mt={6}>
      <Button
        variant="default"
        size="compact-xs"
        disabled={hasDraft}
        loading={copy.isPending}
        onClick={() => copy.mutate({ params, body: { from } })}
      >
        Copy it to the draft
      </Button>
      <Text size="xs" c="dimmed">
        {hasDraft ? 'Publish or discard the present draft first.' : 'The evals can run on it there.'}
      </Text>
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

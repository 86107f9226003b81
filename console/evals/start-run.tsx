import { ActionIcon, Button, Group, NativeSelect } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useDisclosure } from '@mantine/hooks';
import { IconAdjustmentsHorizontal, IconPlayerPlayFilled } from '@tabler/icons-react';
import { useNavigate } from '@tanstack/react-router';
import { EvalOptions, runsApi, scenariosApi } from '../../src/contract/api/evals.ts';
import { useAgent } from '../agents/agent.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { FormDialog } from '../parts/form-dialog.tsx';

const REPEATS = [
  { value: '1', label: 'Once' },
  { value: '3', label: '3 times' },
  { value: '5', label: '5 times' },
  { value: '10', label: '10 times' },
];

/** Starts a run, and goes to watch it. */
export function useStartRun({ quiet = false } = {}) {
  const { params } = useAgent();
  const navigate = useNavigate();
  const action = useAction(runsApi.start, {
    quiet,
    onSuccess: ({ id }) => navigate({ to: '/w/$slug/agents/$agent/evals', params, search: { run: id } }),
  });
  return { ...action, start: (body: Partial<EvalOptions>) => action.mutateAsync({ params, body }).catch(() => null) };
}

export function StartRun() {
  const { hasDraft, params } = useAgent();
  const [choosing, { open, close }] = useDisclosure();
  const { start, isPending } = useStartRun();
  const disabled = !useApi(scenariosApi.list, { params }).data?.scenarios.length;
  return (
    <Group gap={6}>
      <ActionIcon variant="default" size={30} aria-label="Run with options" disabled={disabled} onClick={open}>
        <IconAdjustmentsHorizontal size={16} />
      </ActionIcon>
      <Button
        size="xs"
        leftSection={<IconPlayerPlayFilled size={12} />}
        loading={isPending}
        disabled={disabled}
        onClick={() => start({})}
      >
        {hasDraft ? 'Run on the draft' : 'Run evals'}
      </Button>
      {choosing && <Options onClose={close} />}
    </Group>
  );
}

function Options({ onClose }: { onClose(): void }) {
  const { hasDraft, version, models } = useAgent();
  const form = useForm({ initialValues: { version: hasDraft ? 'draft' : 'published', model: '', repeat: '1' } });
  const run = useStartRun({ quiet: true });
  const submit = form.onSubmit(async ({ version, model, repeat }) => {
    if (await run.start(EvalOptions.parse({ version, model: model || undefined, repeat: Number(repeat) }))) onClose();
  });
  return (
    <FormDialog title="Run evals" submit="Run" action={run} onSubmit={submit} onClose={onClose}>
      <NativeSelect label="Version" data-autofocus {...form.getInputProps('version')}>
        {hasDraft && <option value="draft">Draft</option>}
        <option value="published">Version {version} (published)</option>
      </NativeSelect>
      <NativeSelect label="Model" description="Try another before you switch to it." {...form.getInputProps('model')}>
        <option value="">The agent's own</option>
        {models.map(({ key, name }) => (
          <option key={key} value={key ?? ''}>
            {name} ({key})
          </option>
        ))}
      </NativeSelect>
      <NativeSelect
        label="Play each scenario"
        description="Repeats show which are flaky. Each costs as much as the first."
        data={REPEATS}
        {...form.getInputProps('repeat')}
      />
    </FormDialog>
  );
}

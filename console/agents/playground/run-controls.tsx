import { Button, Group, NativeSelect, SegmentedControl } from '@mantine/core';
import { IconRefresh } from '@tabler/icons-react';
import type { Matter } from '../../../src/contract/api/matters.ts';
import { RunOptions } from '../../../src/contract/api/playground.ts';
import { MakeScenario } from '../../evals/make-scenario.tsx';
import { useAgent } from '../agent.ts';
import { nameOf } from '../names.ts';

const CHANNELS = RunOptions.shape.imitates.unwrap().options.map((value) => ({ value, label: nameOf(value) }));

const ROLES = [
  { value: 'customer', label: 'As a customer' },
  { value: 'member', label: 'As myself' },
];

interface RunControlsProps {
  options: RunOptions;
  /** Those that this run could be about. */
  matters: Matter[];
  /** Once it has started. */
  runId: string | undefined;
  /** History never crosses roles, versions or channels, so any change starts afresh. */
  onRestart(options: RunOptions): void;
}

export function RunControls({ options, matters, runId, onRestart }: RunControlsProps) {
  const { hasDraft } = useAgent();
  const control = (option: Exclude<keyof RunOptions, 'matter'>) => ({
    size: 'xs',
    value: options[option],
    onChange: (value: string) => onRestart({ ...options, [option]: value }),
  });
  const versions = [
    { value: 'draft', label: 'Draft' },
    { value: 'published', label: 'Published' },
  ];
  return (
    <Group gap="xs">
      <SegmentedControl aria-label="Speak" data={ROLES} {...control('as')} />
      {hasDraft && <SegmentedControl aria-label="Version" data={versions} {...control('version')} />}
      {CHANNELS.length > 1 && <SegmentedControl aria-label="Channel" data={CHANNELS} {...control('imitates')} />}
      {matters.length > 0 && (
        <NativeSelect
          aria-label="Matter"
          size="xs"
          data={[...matters.map(({ key, name }) => ({ value: key, label: name })), { value: '', label: 'No matter' }]}
          value={options.matter ?? ''}
          onChange={({ currentTarget }) => onRestart({ ...options, matter: currentTarget.value || undefined })}
        />
      )}
      <Button
        variant="default"
        size="xs"
        leftSection={<IconRefresh size={14} />}
        disabled={!runId}
        onClick={() => onRestart(options)}
      >
        Start again
      </Button>
      {runId && <MakeScenario conversationId={runId} />}
    </Group>
  );
}

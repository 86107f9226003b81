import { Alert, Button, Checkbox, Group, List, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useState } from 'react';
import { type Samples, samplesApi } from '../../src/contract/api/samples.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { Confirm } from '../parts/confirm.tsx';
import { capitalised, isolated } from '../parts/words.ts';

type Kinds = [kind: keyof Samples, names: string[]][];

/** The kinds of which a starter's made-up ones are left. Undefined while that is not known. */
export function useSamples(): Kinds | undefined {
  const { data } = useApi(samplesApi.list);
  return data && (Object.entries(data) as Kinds).filter(([, names]) => names.length > 0);
}

export function SamplesNotice() {
  const samples = useSamples();
  const [asking, { open, close }] = useDisclosure();
  if (!samples?.length) return null;
  const kinds = new Intl.ListFormat('en-GB').format(samples.map(([kind]) => kind));
  return (
    <Alert color="yellow" role="note" py="xs">
      <Group gap="xs">
        <Text size="sm" flex="1 1 16rem">
          The starter's made-up {kinds} are still here, and the agent takes them as true.
        </Text>
        <Button variant="default" size="xs" onClick={open}>
          Remove the samples
        </Button>
      </Group>
      {asking && <Removal samples={samples} onClose={close} />}
    </Alert>
  );
}

function Removal({ samples, onClose }: { samples: Kinds; onClose(): void }) {
  const [scenarios, setScenarios] = useState(false);
  const remove = useAction(samplesApi.remove, { done: 'The samples are removed', onSuccess: onClose });
  return (
    <Confirm
      title="Remove the samples?"
      action="Remove"
      danger
      loading={remove.isPending}
      onConfirm={() => remove.mutate({ body: { scenarios } })}
      onClose={onClose}
    >
      <Stack gap="sm">
        Whatever you have rewritten or added stays. These go:
        <List size="sm">
          {samples.map(([kind, names]) => (
            <List.Item key={kind}>
              <b>{capitalised(kind)}:</b> {names.map(isolated).join(', ')}
            </List.Item>
          ))}
        </List>
        {samples.some(([kind]) => kind === 'tools') &&
          'A tool is only switched off. To use it, give it your own address under Settings › Tools.'}
        <Text size="sm">The starter's instructions, time zone and office hours stay too, so read them over.</Text>
        <Checkbox
          label="Also remove the starter's scenarios"
          description="If you keep them, rewrite those that expect a made-up fact, or the evals will not pass."
          checked={scenarios}
          onChange={({ currentTarget }) => setScenarios(currentTarget.checked)}
        />
      </Stack>
    </Confirm>
  );
}

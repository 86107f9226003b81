import { NativeSelect, SimpleGrid, Stack } from '@mantine/core';
import { IconEqual } from '@tabler/icons-react';
import { VersionOrDraft, versionsApi } from '../../../src/contract/api/versions.ts';
import { useAction, useApi } from '../../api/hooks.ts';
import { Dialog } from '../../parts/dialog.tsx';
import { Empty, Loaded } from '../../parts/states.tsx';
import { useAgent } from '../agent.ts';
import { Gated } from '../rollout/gate.tsx';
import { DifferenceView } from './difference.tsx';

export interface Pair {
  from: VersionOrDraft;
  to: VersionOrDraft;
}

/** Publishing and rolling back both start here, so that neither is done without seeing what it changes. */
export function Comparison({ from, to, onChange, onClose }: Pair & { onChange(pair: Pair): void; onClose(): void }) {
  const { version, params } = useAgent();
  const comparison = useApi(versionsApi.compare, { params, query: { from, to } });
  const differences = comparison.data?.differences;
  const same = <Empty icon={IconEqual} title="They are the same" />;
  return (
    <Dialog title="Compare versions" size="xl" onClose={onClose}>
      <Stack>
        <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs">
          <VersionSelect label="From" value={from} onChange={(from) => onChange({ from, to })} />
          <VersionSelect label="To" value={to} onChange={(to) => onChange({ from, to })} />
        </SimpleGrid>
        <Loaded query={{ ...comparison, data: differences }} empty={same}>
          {(items) => items.map((difference) => <DifferenceView key={difference.field} {...difference} />)}
        </Loaded>
        {from === version && Boolean(differences?.length) && <MakeLive which={to} onDone={onClose} />}
      </Stack>
    </Dialog>
  );
}

interface VersionSelectProps {
  label: string;
  value: VersionOrDraft;
  onChange(value: VersionOrDraft): void;
}

function VersionSelect({ label, value, onChange }: VersionSelectProps) {
  const { version, hasDraft } = useAgent();
  const numbers = Array.from({ length: version }, (_, index) => version - index);
  return (
    <NativeSelect label={label} value={value} onChange={({ target }) => onChange(VersionOrDraft.parse(target.value))}>
      {(hasDraft || value === 'draft') && <option value="draft">Draft</option>}
      {numbers.map((number) => (
        <option key={number} value={number}>
          Version {number} {number === version && '(published)'}
        </option>
      ))}
    </NativeSelect>
  );
}

function MakeLive({ which, onDone }: { which: VersionOrDraft; onDone(): void }) {
  const { version, hasDraft, params } = useAgent();
  const publish = useAction(versionsApi.publish, { done: 'Published', onSuccess: onDone });
  const rollBack = useAction(versionsApi.rollBack, { done: 'Rolled back', onSuccess: onDone });
  const kept = which !== 'draft' && hasDraft ? 'The draft is kept.' : '';
  return (
    <Gated
      publish={which}
      action={which === 'draft' ? 'Publish' : `Roll back to version ${which}`}
      note={`It becomes version ${version + 1}, and answers from the next message on. ${kept}`}
      loading={publish.isPending || rollBack.isPending}
      onPass={(override) =>
        which === 'draft'
          ? publish.mutate({ params, body: { override } })
          : rollBack.mutate({ params, body: { to: which, override } })
      }
    />
  );
}

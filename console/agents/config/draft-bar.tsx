import { Button, Group, Paper, Text } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import { versionsApi } from '../../../src/contract/api/versions.ts';
import type { ApiError } from '../../api/client.ts';
import { useAction } from '../../api/hooks.ts';
import { Confirm } from '../../parts/confirm.tsx';
import { ButtonLink } from '../../parts/links.tsx';
import { AskBeforeLeaving, toAnotherPage } from '../../parts/unsaved.tsx';
import { useAgent } from '../agent.ts';
import { nameOf } from '../names.ts';

interface UnsavedProps {
  saving: { isPending: boolean; error: ApiError | null };
  onSave(): void;
  onUndo(): void;
}

/** Always offers the next step: save the edits, then try or publish the draft. */
export function DraftBar({ unsaved, ...props }: UnsavedProps & { unsaved: boolean }) {
  const { hasDraft } = useAgent();
  if (unsaved) return <Unsaved {...props} />;
  return hasDraft && <Unpublished />;
}

function Unsaved({ saving: { isPending, error }, onSave, onUndo }: UnsavedProps) {
  useHotkeys([['mod+S', onSave]], []);
  return (
    <Bar says={error ? whyNot(error) : 'You have unsaved edits.'} failed={Boolean(error)}>
      <Button variant="default" size="xs" onClick={onUndo}>
        Undo
      </Button>
      <Button size="xs" loading={isPending} onClick={onSave}>
        Save draft
      </Button>
      <AskBeforeLeaving when={toAnotherPage}>Your edits are not in the draft yet, and will be lost.</AskBeforeLeaving>
    </Bar>
  );
}

/** The field shows its own error, but may be out of sight. */
function whyNot({ fields, message }: ApiError): string {
  const [field] = Object.keys(fields)[0]?.split('.') ?? [];
  return field ? `Not saved. Look at ${nameOf(field)}.` : message;
}

function Unpublished() {
  const { version, params } = useAgent();
  const [discarding, setDiscarding] = useState(false);
  const discard = useAction(versionsApi.discardDraft, { done: 'Draft discarded' });
  return (
    <Bar says={`Draft saved. Version ${version} still answers.`}>
      <Button variant="default" size="xs" onClick={() => setDiscarding(true)}>
        Discard
      </Button>
      <ButtonLink variant="default" size="xs" to="/w/$slug/agents/$agent/playground" params={params}>
        Try it
      </ButtonLink>
      <ButtonLink
        size="xs"
        to="/w/$slug/agents/$agent"
        params={params}
        search={{ from: version, to: 'draft' }}
        resetScroll={false}
      >
        Review and publish
      </ButtonLink>
      {discarding && (
        <Confirm
          title="Discard the draft?"
          action="Discard"
          danger
          loading={discard.isPending}
          onConfirm={() => discard.mutate({ params })}
          onClose={() => setDiscarding(false)}
        >
          Every edit since version {version} is lost, whoever made it.
        </Confirm>
      )}
    </Bar>
  );
}

function Bar({ says, failed, children }: { says: string; failed?: boolean; children: ReactNode }) {
  return (
    <Paper withBorder shadow="md" pos="sticky" bottom={16} px="sm" py="xs" style={{ zIndex: 10 }}>
      <Group justify="flex-end" gap="xs">
        <Text role="status" size="sm" flex="1 1 9rem" c={failed ? 'var(--mantine-color-error)' : undefined}>
          {says}
        </Text>
        <Group gap="xs">{children}</Group>
      </Group>
    </Paper>
  );
}

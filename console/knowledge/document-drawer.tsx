import { Alert, Button, Divider, Group, Menu, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { type DocumentDetails, knowledgeApi } from '../../src/contract/api/knowledge.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { Confirm } from '../parts/confirm.tsx';
import { RowMenu } from '../parts/row-menu.tsx';
import { SideDialog } from '../parts/side-dialog.tsx';
import { Loaded } from '../parts/states.tsx';
import { Time } from '../parts/time.tsx';
import { Badges } from './document-card.tsx';
import { DocumentForm } from './document-form.tsx';
import { ImportDialog } from './import-dialog.tsx';
import { MarkedText } from './marked-text.tsx';

type Task = 'edit' | 'replace' | 'delete';

export function DocumentDrawer({ id, onClose }: { id: string; onClose(): void }) {
  const [task, setTask] = useState<Task>();
  const remove = useAction(knowledgeApi.remove, { done: 'Deleted', onSuccess: onClose });
  const details = useApi(knowledgeApi.get, { params: { id } }, { enabled: !remove.isPending });
  const shown = details.data;
  const back = () => setTask(undefined);

  return (
    <>
      <SideDialog size="lg" title={shown?.title ?? 'Document'} closeOnEscape={!task} onClose={onClose}>
        <Loaded query={details}>{(document) => <Details document={document} onTask={setTask} />}</Loaded>
      </SideDialog>
      {shown && task === 'edit' && <DocumentForm document={shown} onClose={back} />}
      {task === 'replace' && <ImportDialog replaces={id} onClose={back} onStarted={onClose} />}
      {task === 'delete' && (
        <Confirm
          title="Delete this document?"
          action="Delete"
          danger
          loading={remove.isPending}
          onConfirm={() => remove.mutate({ params: { id } })}
          onClose={back}
        >
          <bdi>{shown?.title}</bdi> cannot be brought back. To keep it from the agent for a while, disable it instead.
        </Confirm>
      )}
    </>
  );
}

function Details({ document, onTask }: { document: DocumentDetails; onTask(task: Task): void }) {
  const { id, key, title, category, text, edition, figures, verifiedBy, verifiedAt, updatedAt } = document;
  const mayEdit = useWorkspace().can('admin') || document.matter !== null;
  const verify = useAction(knowledgeApi.verify);
  const vouch = (verified: boolean) => verify.mutate({ params: { id }, body: { edition, verified } });
  const unverifiedFigures = !verifiedAt && figures.length > 0 && !document.matter;

  return (
    <Stack gap="sm">
      <Group gap="xs" wrap="nowrap" align="flex-start">
        <Group gap={6} flex={1} mih={30}>
          <Text c="dimmed" size="sm">
            <bdi>{category}</bdi> · {key} · updated <Time at={updatedAt} />
          </Text>
          <Badges document={{ ...document, unverifiedFigures }} />
        </Group>
        {mayEdit && (
          <Group gap={4} wrap="nowrap">
            <Button variant="default" size="xs" onClick={() => onTask('edit')}>
              Edit
            </Button>
            <RowMenu about={title}>
              <Menu.Item onClick={() => vouch(!verifiedAt)}>{verifiedAt ? 'Mark as unverified' : 'Verify'}</Menu.Item>
              <Menu.Item onClick={() => onTask('replace')}>Replace by import</Menu.Item>
              <Menu.Item color="red" onClick={() => onTask('delete')}>
                Delete
              </Menu.Item>
            </RowMenu>
          </Group>
        )}
      </Group>
      {unverifiedFigures && (
        <Alert color="yellow" py="sm" role="status">
          <Group gap="sm">
            <Text size="sm" flex="1 1 14rem">
              Check the {figures.length === 1 ? 'highlighted figure' : `${figures.length} highlighted figures`}. Until
              this is verified, the agent quotes none of its figures to customers.
            </Text>
            {mayEdit && (
              <Button size="xs" loading={verify.isPending} onClick={() => vouch(true)}>
                Verify
              </Button>
            )}
          </Group>
        </Alert>
      )}
      {verifiedAt && (
        <Text c="dimmed" size="sm">
          Verified by {verifiedBy} on <Time at={verifiedAt} as="full" />. An edit clears this.
        </Text>
      )}
      <Divider />
      <MarkedText text={text} marks={unverifiedFigures ? figures : []} />
    </Stack>
  );
}

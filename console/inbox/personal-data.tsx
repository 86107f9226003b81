import { Button, Group, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconDownload, IconTrash } from '@tabler/icons-react';
import { peopleApi } from '../../src/contract/api/people.ts';
import type { Conversation } from '../../src/contract/inbox.ts';
import { urlOf } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { Confirm } from '../parts/confirm.tsx';
import { nameOf } from './names.ts';

export function PersonalData({ conversation }: { conversation: Conversation }) {
  const { slug, can } = useWorkspace();
  const [asking, ask] = useDisclosure();
  const erase = useAction(peopleApi.erase, { loads: () => `/w/${slug}/inbox` });
  if (!can('admin') || !conversation.customerId) return null;
  const params = { id: conversation.customerId };
  return (
    <Group gap="xs" role="group" aria-label="Personal data">
      <Button
        component="a"
        href={urlOf(peopleApi.export, slug, { params })}
        download
        variant="default"
        size="xs"
        leftSection={<IconDownload size={14} />}
      >
        Export
      </Button>
      <Button variant="default" size="xs" leftSection={<IconTrash size={14} />} onClick={ask.open}>
        Erase
      </Button>
      {asking && (
        <Confirm
          title="Erase this person?"
          action="Erase for good"
          danger
          loading={erase.isPending}
          onConfirm={() => erase.mutate({ params })}
          onClose={ask.close}
        >
          Foyer deletes all that it holds about <bdi>{nameOf(conversation)}</bdi>: their conversations with every agent,
          files, notes, lead, application and any opt-out. This cannot be undone.
          <Text size="sm" mt="sm">
            It cannot erase the copies in your CRM, in chat apps or in backups.
          </Text>
        </Confirm>
      )}
    </Group>
  );
}

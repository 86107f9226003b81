import { Badge, Box, Button, Card, Group, Text } from '@mantine/core';
import { IconBriefcase, IconFileDownload } from '@tabler/icons-react';
import { inboxApi } from '../../src/contract/api/inbox.ts';
import { type Application, leadsApi } from '../../src/contract/api/leads.ts';
import { urlOf } from '../api/client.ts';
import { usePages } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { Page } from '../parts/page.tsx';
import { spacedPhone } from '../parts/phone.ts';
import { Empty, Loaded, LoadMore } from '../parts/states.tsx';
import { Time } from '../parts/time.tsx';
import { Written } from '../parts/written.tsx';
import { ConversationLink } from './conversation-link.tsx';
import { nameOf } from './names.ts';
import { LEADS_WIDTH, Tabs } from './tabs.tsx';

export function Applications() {
  const applications = usePages(leadsApi.applications);
  const none = (
    <Empty icon={IconBriefcase} title="No applications yet">
      When someone asks about a job, an agent that may take applications files theirs here, with their CV.
    </Empty>
  );
  return (
    <Page title="Leads" width={LEADS_WIDTH}>
      <Tabs />
      <Loaded query={applications} empty={none}>
        {(items) => items.map((application) => <Entry key={application.id} application={application} />)}
      </Loaded>
      <LoadMore query={applications} />
    </Page>
  );
}

function Entry({ application }: { application: Application }) {
  const { conversationId, phone, email, role, notes, cv, updatedAt } = application;
  const { slug } = useWorkspace();
  const name = nameOf(application);
  return (
    <Card component="article" aria-label={name} bg="transparent">
      <Group justify="space-between" align="flex-start" gap="xs">
        <Box miw={0} flex="1 1 16rem" style={{ overflowWrap: 'anywhere' }}>
          <Text size="sm">
            <Text component="bdi" inherit fw={600}>
              {name}
            </Text>
            {role && ' · '}
            <bdi>{role}</bdi>
          </Text>
          <Text size="xs" c="dimmed">
            {[phone && spacedPhone(phone), email].flatMap((part) => (part ? `${part} · ` : []))}
            <Time at={updatedAt} />
          </Text>
        </Box>
        <Group gap="xs">
          {cv ? (
            <Button
              component="a"
              href={urlOf(inboxApi.file, slug, { params: { id: cv.conversationId, fileId: cv.id } })}
              download
              title={cv.name ?? undefined}
              variant="default"
              size="xs"
              leftSection={<IconFileDownload size={14} />}
            >
              CV
            </Button>
          ) : (
            <Badge color="gray">No CV yet</Badge>
          )}
          <ConversationLink id={conversationId} />
        </Group>
      </Group>
      {notes.length > 0 && (
        <Written size="sm" mt="xs" w="fit-content">
          {notes.join('\n')}
        </Written>
      )}
    </Card>
  );
}

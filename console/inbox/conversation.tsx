import { ActionIcon, Box, Drawer, Group, Text, Title } from '@mantine/core';
import { useDisclosure, useDocumentVisibility } from '@mantine/hooks';
import { IconArrowLeft, IconInfoCircle, IconLock } from '@tabler/icons-react';
import { useParams } from '@tanstack/react-router';
import { useEffect } from 'react';
import { inboxApi } from '../../src/contract/api/inbox.ts';
import type { Conversation } from '../../src/contract/inbox.ts';
import { call } from '../api/client.ts';
import { useApi } from '../api/hooks.ts';
import { MakeScenario } from '../evals/make-scenario.tsx';
import { useWorkspace } from '../frame/workspace.ts';
import { ButtonLink } from '../parts/links.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { TraceView } from '../traces/trace-view.tsx';
import { Actions } from './actions.tsx';
import { Attention } from './attention.tsx';
import { Composer } from './composer.tsx';
import classes from './inbox.module.css';
import { nameOf } from './names.ts';
import { Person } from './person.tsx';
import { Thread } from './thread.tsx';
import { useView } from './view.ts';

/** The window closes by the clock, which sends no signal. */
const LOOK_AGAIN_MS = 60_000;

export function ConversationScreen() {
  const { slug, id } = useParams({ from: '/w/$slug/inbox/$id' });
  const { view } = useView();
  const conversation = useApi(inboxApi.get, { params: { id } }, { about: id, refetchInterval: LOOK_AGAIN_MS });
  const back = (
    <ButtonLink variant="default" to="/w/$slug/inbox" params={{ slug }} search={view}>
      Back to the inbox
    </ButtonLink>
  );
  return (
    <div className={classes.conversation}>
      {conversation.error?.status === 404 ? (
        <Empty icon={IconLock} title="This conversation is not open to you" action={back}>
          A colleague may have taken it.
        </Empty>
      ) : (
        <Loaded query={conversation}>{(loaded) => <Panes conversation={loaded} />}</Loaded>
      )}
    </div>
  );
}

function Panes({ conversation }: { conversation: Conversation }) {
  const { id, practice } = conversation;
  const { trace, change, close } = useView();
  const [personShown, person] = useDisclosure();
  useMarkRead(conversation);
  return (
    <div className={classes.panes}>
      <section className={classes.threadPane} aria-label="Conversation">
        <header className={classes.header}>
          <ActionIcon
            className={classes.back}
            variant="subtle"
            color="gray"
            aria-label="Back to the list"
            onClick={close}
          >
            <IconArrowLeft size={18} />
          </ActionIcon>
          <Box flex="1 1 9rem" miw={0}>
            <Title order={2} fz="md" lineClamp={1}>
              <bdi>{nameOf(conversation)}</bdi>
            </Title>
            <Text size="xs" c="dimmed" truncate>
              <Whose conversation={conversation} />
            </Text>
          </Box>
          <Group gap={6} wrap="nowrap">
            {!practice && <Actions conversation={conversation} />}
            <MakeScenario conversationId={id} />
            <ActionIcon
              className={classes.about}
              variant="default"
              size={30}
              aria-label="Details"
              onClick={person.open}
            >
              <IconInfoCircle size={16} />
            </ActionIcon>
          </Group>
        </header>
        <Attention conversation={conversation} />
        <Thread conversation={conversation} />
        {!practice && <Composer conversation={conversation} />}
      </section>
      <aside className={classes.personPane} aria-label="Details">
        <Person conversation={conversation} />
      </aside>
      <Drawer opened={personShown} onClose={person.close} position="right" size="xs" title="Details">
        <Person conversation={conversation} />
      </Drawer>
      <Drawer
        opened={Boolean(trace)}
        onClose={() => change({ trace: undefined })}
        position="right"
        size="lg"
        title="Trace"
      >
        {trace && <Trace id={id} turnId={trace} />}
      </Drawer>
    </div>
  );
}

function Whose({ conversation }: { conversation: Conversation }) {
  const { practice, assignee, handoffAt, agent, attention, waitingSince } = conversation;
  const { memberId } = useWorkspace();
  if (practice) return 'Practice: nothing here was sent';
  if (!handoffAt && attention && waitingSince) return 'Nobody has answered yet';
  if (!handoffAt)
    return (
      <>
        <bdi>{agent}</bdi> is answering
      </>
    );
  if (!assignee) return 'Waiting for someone to take it';
  return assignee.id === memberId ? (
    'You have this conversation'
  ) : (
    <>
      <bdi>{assignee.name}</bdi> has this conversation
    </>
  );
}

function Trace(params: { id: string; turnId: string }) {
  return <Loaded query={useApi(inboxApi.trace, { params })}>{(turn) => <TraceView turn={turn} />}</Loaded>;
}

/** What is on the screen counts as read, unless it waits for a colleague, who would then miss it. */
function useMarkRead({ id, unread, heardAt, assignee }: Conversation): void {
  const { slug, memberId } = useWorkspace();
  const visible = useDocumentVisibility() === 'visible';
  const seen = visible && unread && (!assignee || assignee.id === memberId) ? heardAt : null;
  useEffect(() => {
    // If this fails, the conversation stays marked as unread.
    if (seen) call(inboxApi.markRead, slug, { params: { id } }).catch(() => {});
  }, [slug, id, seen]);
}

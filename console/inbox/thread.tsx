import { Button, Divider } from '@mantine/core';
import { IconMessage } from '@tabler/icons-react';
import { Fragment, useEffect, useRef } from 'react';
import { inboxApi } from '../../src/contract/api/inbox.ts';
import type { Conversation, Entry } from '../../src/contract/inbox.ts';
import { usePages } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { MessageLog } from '../parts/message-log.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { Time } from '../parts/time.tsx';
import { Message } from './message.tsx';
import classes from './thread.module.css';

const dayOf = (entry: Entry | undefined) => entry && new Date(entry.at).toDateString();

export function Thread({ conversation }: { conversation: Conversation }) {
  const { id } = conversation;
  const thread = usePages(inboxApi.thread, { params: { id } }, { about: id });
  const scroller = useRef<HTMLDivElement>(null);

  // Someone reading further up is left there, until they write.
  const { memberId } = useWorkspace();
  const lastOwnId = thread.data?.find((entry) => entry.member?.id === memberId)?.id;
  const ownIsLatest = lastOwnId !== undefined && lastOwnId === thread.data?.[0]?.id;
  useEffect(() => {
    if (lastOwnId && ownIsLatest) scroller.current?.scrollTo({ top: 0 });
  }, [lastOwnId, ownIsLatest]);

  return (
    <MessageLog ref={scroller}>
      <div className={classes.entries}>
        {thread.hasNextPage && (
          <Button
            variant="default"
            size="xs"
            mx="auto"
            loading={thread.isFetchingNextPage}
            onClick={() => thread.fetchNextPage()}
          >
            Show earlier messages
          </Button>
        )}
        <Loaded query={thread} empty={<Empty icon={IconMessage} title="No messages" />}>
          {(latestFirst) =>
            latestFirst.toReversed().map((entry, index, entries) => (
              <Fragment key={entry.id}>
                {dayOf(entry) !== dayOf(entries[index - 1]) && (
                  <Divider color="var(--foyer-line)" label={<Time at={entry.at} as="date" />} />
                )}
                <Message entry={entry} conversation={conversation} />
              </Fragment>
            ))
          }
        </Loaded>
      </div>
    </MessageLog>
  );
}

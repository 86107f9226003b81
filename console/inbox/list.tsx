import { Text } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { IconInbox, IconSearch } from '@tabler/icons-react';
import { Fragment } from 'react';
import { inboxApi } from '../../src/contract/api/inbox.ts';
import type { ConversationSummary, InboxFilter } from '../../src/contract/inbox.ts';
import { usePages } from '../api/hooks.ts';
import { Empty, Loaded, LoadMore } from '../parts/states.tsx';
import classes from './inbox.module.css';
import { Row } from './row.tsx';
import { useView } from './view.ts';

const EMPTY: Record<InboxFilter, [string, string]> = {
  all: ['No conversations yet', 'When a customer writes to one of your channels, they appear here.'],
  mine: ['Nothing is yours', 'Conversations that you take, or that are given to you, appear here.'],
  attention: ['Nothing needs attention', 'A conversation appears here when a reply fails or cannot be made.'],
  people: ['The agent has them all', 'A conversation appears here when it is handed to people.'],
  unread: ['All read', 'Nobody has written since you last looked.'],
  practice: ['No practice yet', 'Conversations from the playground appear here, and count in no figure.'],
};

/** A search can read many messages, so it is not run again with each one that arrives. */
const searchApi = { ...inboxApi.list, topics: [] };

export function List({ openId }: { openId?: string }) {
  const { view } = useView();
  return <div className={classes.list}>{view.search ? <Found openId={openId} /> : <Latest openId={openId} />}</div>;
}

function Latest({ openId }: { openId?: string }) {
  const { view } = useView();
  const list = usePages(inboxApi.list, { query: view });
  useStepping(list.data ?? [], openId);
  const [title, hint] = EMPTY[view.filter ?? 'all'];
  const empty =
    view.channel || view.agent ? (
      <NoMatch />
    ) : (
      <Empty icon={IconInbox} title={title}>
        {hint}
      </Empty>
    );
  return (
    <>
      <Loaded query={list} empty={empty}>
        {(items) => rowsOf(items, openId)}
      </Loaded>
      <LoadMore query={list} />
    </>
  );
}

/** People are shown at once, while the messages are still being read. */
function Found({ openId }: { openId?: string }) {
  const { search, ...view } = useView().view;
  const groups = {
    People: usePages(searchApi, { query: { ...view, person: search, limit: 10 } }),
    Messages: usePages(searchApi, { query: { ...view, words: search, limit: 20 } }),
  };
  useStepping([...(groups.People.data ?? []), ...(groups.Messages.data ?? [])], openId);
  const shown = Object.entries(groups).filter(([, { data }]) => data?.length !== 0);
  if (shown.length === 0) return <NoMatch />;
  return shown.map(([title, group]) => (
    <Fragment key={title}>
      <Text component="h2" size="xs" fw={500} c="dimmed" px={8} py={4}>
        {title}
      </Text>
      <Loaded query={group}>{(items) => rowsOf(items, openId)}</Loaded>
      <LoadMore query={group} />
    </Fragment>
  ));
}

const rowsOf = (items: ConversationSummary[], openId?: string) =>
  items.map((each) => <Row key={each.id} conversation={each} isOpen={each.id === openId} />);

function NoMatch() {
  return (
    <Empty icon={IconSearch} title="Nothing matches">
      Try a name, part of a number or fewer words, or another filter.
    </Empty>
  );
}

function useStepping(items: ConversationSummary[], openId: string | undefined): void {
  const { open } = useView();
  function step(by: number): void {
    const ids = [...new Set(items.map(({ id }) => id))];
    const next = ids[ids.indexOf(openId ?? '') + by];
    if (next) void open(next);
  }
  useHotkeys([
    ['j', () => step(1)],
    ['k', () => step(-1)],
  ]);
}

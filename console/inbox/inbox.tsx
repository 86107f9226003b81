import { Center, Kbd } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconMessages } from '@tabler/icons-react';
import { Outlet, useParams } from '@tanstack/react-router';
import { useWorkspace } from '../frame/workspace.ts';
import { Empty } from '../parts/states.tsx';
import { CatchUp } from './catch-up.tsx';
import { Filters } from './filters.tsx';
import classes from './inbox.module.css';
import { List } from './list.tsx';

export function Inbox() {
  useDocumentTitle('Inbox · Foyer');
  const { can } = useWorkspace();
  const { id } = useParams({ strict: false });
  return (
    <div className={classes.inbox} data-open={id ? '' : undefined}>
      <section className={classes.listPane} aria-label="Conversations">
        <Filters />
        {can('admin') && <CatchUp radius={0} />}
        <List openId={id} />
      </section>
      {id ? (
        <Outlet />
      ) : (
        <Center className={classes.conversation}>
          <Empty icon={IconMessages} title="Choose a conversation">
            <Kbd size="xs">J</Kbd> and <Kbd size="xs">K</Kbd> move through the list, <Kbd size="xs">/</Kbd> searches and{' '}
            <Kbd size="xs">R</Kbd> replies.
          </Empty>
        </Center>
      )}
    </div>
  );
}

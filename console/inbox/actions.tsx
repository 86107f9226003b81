import { Button, Menu } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { handoffsApi } from '../../src/contract/api/handoffs.ts';
import { membersApi } from '../../src/contract/api/members.ts';
import type { Conversation } from '../../src/contract/inbox.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { Loaded } from '../parts/states.tsx';
import { useView } from './view.ts';

export function Actions({ conversation }: { conversation: Conversation }) {
  const { id, assignee, handoffAt, attention } = conversation;
  const { memberId, can } = useWorkspace();
  const { close } = useView();
  const params = { id };
  const take = useAction(handoffsApi.take);
  const handBack = useAction(handoffsApi.handBack, { done: 'Handed back to the agent' });
  const resolve = useAction(handoffsApi.resolve, { done: 'Resolved' });
  const assign = useAction(handoffsApi.assign, { done: 'Assigned' });
  function assignTo(chosen: string | null): void {
    assign.mutate({ params, body: { memberId: chosen } });
    // Staff lose sight of what they give away.
    if (!can('admin') && chosen && chosen !== memberId) void close();
  }
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button variant="default" size="xs" rightSection={<IconChevronDown size={14} />} loading={assign.isPending}>
            Assign
          </Button>
        </Menu.Target>
        <Menu.Dropdown mah={320} miw={180} style={{ overflowY: 'auto' }}>
          <Colleagues assigneeId={assignee?.id} onChoose={assignTo} />
          {assignee && (
            <>
              <Menu.Divider />
              <Menu.Item onClick={() => assignTo(null)}>Leave for anyone</Menu.Item>
            </>
          )}
        </Menu.Dropdown>
      </Menu>
      {handoffAt && (
        <Button variant="default" size="xs" loading={handBack.isPending} onClick={() => handBack.mutate({ params })}>
          Hand back
        </Button>
      )}
      {(handoffAt || attention) && (
        <Button variant="default" size="xs" loading={resolve.isPending} onClick={() => resolve.mutate({ params })}>
          Resolve
        </Button>
      )}
      {!assignee && (
        <Button size="xs" loading={take.isPending} onClick={() => take.mutate({ params })}>
          Take
        </Button>
      )}
    </>
  );
}

function Colleagues({ assigneeId, onChoose }: { assigneeId?: string; onChoose(memberId: string): void }) {
  const { memberId } = useWorkspace();
  return (
    <Loaded query={useApi(membersApi.list, { query: { limit: 200 } })}>
      {({ items }) =>
        items.map(({ id, name }) => (
          <Menu.Item key={id} disabled={id === assigneeId} onClick={() => onChoose(id)}>
            <bdi>{name}</bdi>
            {id === memberId && ' (you)'}
          </Menu.Item>
        ))
      }
    </Loaded>
  );
}

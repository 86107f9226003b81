import { ActionIcon, Tooltip } from '@mantine/core';
import { useInterval, useLocalStorage } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { IconBell, IconBellOff } from '@tabler/icons-react';
import { useNavigate, useParams } from '@tanstack/react-router';
import { useEffect, useEffectEvent, useRef } from 'react';
import { inboxApi } from '../../src/contract/api/inbox.ts';
import type { ConversationSummary } from '../../src/contract/inbox.ts';
import { useApi } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { nameOf, previewOf } from './names.ts';

/** A tab in the background gets no live updates. */
const LOOK_EVERY_MS = 15_000;
const BLOCKED = 'This browser blocks notifications here. Allow them in its settings for this site, which needs HTTPS.';

function useWanted() {
  const [wanted, setWanted] = useLocalStorage({ key: 'inbox notifications', defaultValue: false });
  return [wanted && window.Notification?.permission === 'granted', setWanted] as const;
}

export function NotifySwitch() {
  const [wanted, setWanted] = useWanted();
  async function toggle(): Promise<void> {
    if (wanted || (await window.Notification?.requestPermission()) === 'granted') setWanted(!wanted);
    else notifications.show({ color: 'red', message: BLOCKED });
  }
  const label = 'Notify me about my conversations';
  return (
    <Tooltip label={`${label}: ${wanted ? 'on' : 'off'}`}>
      <ActionIcon
        variant="subtle"
        color={wanted ? 'brand' : 'gray'}
        aria-label={label}
        aria-pressed={wanted}
        onClick={toggle}
      >
        {wanted ? <IconBell size={17} /> : <IconBellOff size={17} />}
      </ActionIcon>
    </Tooltip>
  );
}

/** Tells the member when a conversation becomes theirs, or its customer writes. It draws nothing. */
export function InboxNotifier() {
  const [wanted] = useWanted();
  return wanted && <Watcher />;
}

function Watcher() {
  const { slug } = useWorkspace();
  const navigate = useNavigate();
  const { id: openId } = useParams({ strict: false });
  const { data, refetch } = useApi(inboxApi.list, { query: { filter: 'mine', limit: 200 } });
  useInterval(() => document.hidden && refetch(), LOOK_EVERY_MS, { autoInvoke: true });

  const notify = useEffectEvent((conversation: ConversationSummary, isNew: boolean) => {
    const { id } = conversation;
    if (id === openId && document.hasFocus()) return;
    const title = isNew ? `Yours now: ${nameOf(conversation)}` : nameOf(conversation);
    const body = previewOf(conversation);
    try {
      // The tag makes one notification of those from several tabs.
      new Notification(title, { body, tag: `${id} ${conversation.heardAt}` }).onclick = () => {
        window.focus();
        void navigate({ to: '/w/$slug/inbox/$id', params: { slug, id } });
      };
    } catch {
      // Android grants the permission, and then lets only a service worker use it.
      notifications.show({ title, message: body });
    }
  });

  const known = useRef<Map<string, string | null>>(null);
  useEffect(() => {
    if (!data) return;
    const before = known.current;
    known.current = new Map(data.items.map(({ id, heardAt }) => [id, heardAt]));
    if (!before) return;
    for (const each of data.items) if (before.get(each.id) !== each.heardAt) notify(each, !before.has(each.id));
  }, [data]);
  return null;
}

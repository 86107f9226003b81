import { Badge, Box, Group, Text, VisuallyHidden } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { useEffect, useRef } from 'react';
import type { ConversationSummary } from '../../src/contract/inbox.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { Grade } from '../leads/grade.tsx';
import { Time } from '../parts/time.tsx';
import { Written } from '../parts/written.tsx';
import classes from './inbox.module.css';
import { nameOf, previewOf } from './names.ts';
import { Face, Holder, Waiting } from './standing.tsx';
import { useView } from './view.ts';

export function Row({ conversation, isOpen }: { conversation: ConversationSummary; isOpen: boolean }) {
  const { id, unread, preview, attention, waitingSince } = conversation;
  const { slug } = useWorkspace();
  const { view } = useView();
  const row = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (isOpen) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isOpen]);
  const speaker = { person: '', agent: conversation.agent, staff: 'Team' }[preview?.author ?? 'person'];
  return (
    <Link ref={row} to="/w/$slug/inbox/$id" params={{ slug, id }} search={view} className={classes.row}>
      <Face name={conversation.name} size={34} />
      <Box flex={1} miw={0}>
        <Group gap="xs" wrap="nowrap" justify="space-between">
          <Written size="sm" fw={unread ? 650 : 500} truncate>
            {nameOf(conversation)}
          </Written>
          <Text size="xs" c="dimmed">
            <Time at={conversation.activeAt} />
          </Text>
        </Group>
        <Group gap={4} wrap="nowrap" c="dimmed" fz="sm">
          {speaker && (
            <span className={classes.speaker}>
              <bdi>{speaker}</bdi>:
            </span>
          )}
          <Written inherit truncate>
            {previewOf(conversation)}
          </Written>
          {unread && (
            <span className={classes.unread}>
              <VisuallyHidden>Unread</VisuallyHidden>
            </span>
          )}
        </Group>
        <div className={classes.badges}>
          {conversation.temperature && <Grade temperature={conversation.temperature} />}
          {attention && <Badge color="red">Needs attention</Badge>}
          <Holder conversation={conversation} />
          {waitingSince && <Waiting since={waitingSince} />}
        </div>
      </Box>
    </Link>
  );
}

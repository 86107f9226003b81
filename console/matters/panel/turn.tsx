import { Anchor, Badge, Button, Group, Stack, Text } from '@mantine/core';
import { IconFileText, IconLock } from '@tabler/icons-react';
import { useEffect, useRef } from 'react';
import type { PanelMessage } from '../../../src/contract/api/panel.ts';
import type { Choice } from '../../../src/contract/message.ts';
import { Attached } from '../../inbox/attached.tsx';
import { Markdown } from '../../inbox/markdown.tsx';
import { useAddress } from '../../knowledge/address.ts';
import { CHANNELS } from '../../parts/channels.ts';
import { Time } from '../../parts/time.tsx';
import { Written } from '../../parts/written.tsx';
import classes from './panel.module.css';

interface TurnProps {
  message: PanelMessage;
  /** A link led to this one. */
  opened?: boolean;
  fileUrl(id: string): string;
  /** Absent once its choices are no longer open. */
  onChoose?(choice: Choice): void;
}

export function Turn({ message, opened, fileUrl, onChoose }: TurnProps) {
  const { author, text, attachments, choices, sources, state } = message;
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    if (opened) element.current?.scrollIntoView({ block: 'nearest' });
  }, [opened]);

  return (
    <article ref={element} className={classes.turn} data-author={author} aria-current={opened}>
      <Stack gap={6} className={classes.words}>
        {attachments.map((attachment) => (
          <Attached key={attachment.fileId ?? attachment.source} attachment={attachment} fileUrl={fileUrl} />
        ))}
        {text && (author === 'agent' ? <Markdown text={text} /> : <Written>{text}</Written>)}
        {state === 'withdrawn' && <Text c="dimmed">You deleted this message.</Text>}
        {choices.length > 0 && (
          <Group gap={6}>
            {choices.map((choice) => (
              <Button
                key={choice.id}
                variant="default"
                size="xs"
                title={choice.description}
                disabled={!onChoose}
                onClick={() => onChoose?.(choice)}
              >
                <bdi>{choice.label}</bdi>
              </Button>
            ))}
          </Group>
        )}
        {sources.length > 0 && <Sources sources={sources} />}
      </Stack>
      <Stamp message={message} />
    </article>
  );
}

function Sources({ sources }: Pick<PanelMessage, 'sources'>) {
  const [, go] = useAddress();
  return (
    <Group gap="2px 12px" role="group" aria-label="Sources">
      {sources.map(({ id, title }) => (
        <Anchor key={id} component="button" size="xs" ta="start" mih={24} onClick={() => go({ document: id })}>
          <IconFileText size={13} style={{ verticalAlign: -2 }} /> <bdi>{title}</bdi>
        </Anchor>
      ))}
    </Group>
  );
}

function Stamp({ message: { author, channel, at, restricted, state } }: { message: PanelMessage }) {
  const { name, icon: Icon } = CHANNELS[channel];
  return (
    <Group gap={4} px={4} c="dimmed" fz="xs">
      <Icon size={14} aria-hidden />
      {name} · <Time at={at} />
      {restricted && author === 'agent' && (
        <Badge color="red" ml={4} leftSection={<IconLock size={11} />}>
          Only in the app
        </Badge>
      )}
      {state === 'undelivered' && <Badge color="yellow">Not delivered there</Badge>}
    </Group>
  );
}

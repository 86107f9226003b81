import { Anchor, Group, Text } from '@mantine/core';
import { IconFile, IconFileOff } from '@tabler/icons-react';
import { useState } from 'react';
import type { Attachment } from '../../src/contract/message.ts';
import { Written } from '../parts/written.tsx';
import { KINDS } from './names.ts';
import classes from './thread.module.css';

export function Attached({ attachment, fileUrl }: { attachment: Attachment; fileUrl(id: string): string }) {
  const { kind, fileId, text, opened, problem } = attachment;
  const name = attachment.name ?? KINDS[kind] ?? kind;
  const url = fileId && fileUrl(fileId);
  return (
    <>
      {url ? (
        <Media kind={kind} name={name} url={url} />
      ) : (
        <Group gap={6} wrap="nowrap" c="dimmed">
          <IconFileOff size={18} className={classes.icon} />
          <Text size="sm">
            <bdi>{name}</bdi>: {opened ? 'no copy was kept' : 'not fetched yet'}
          </Text>
        </Group>
      )}
      {problem && (
        <Text size="xs" c="dimmed">
          {problem}
        </Text>
      )}
      {text && (kind === 'voice' || kind === 'audio') && (
        <div>
          <Text size="xs" c="dimmed">
            Transcript
          </Text>
          <Written>{text}</Written>
        </div>
      )}
    </>
  );
}

/** What the browser cannot show or play becomes a download. */
function Media({ kind, name, url }: { kind: Attachment['kind']; name: string; url: string }) {
  const [failed, setFailed] = useState(false);
  const source = { src: url, className: classes.media, onError: () => setFailed(true) };
  if (failed || kind === 'document') {
    return (
      <Anchor href={url} download size="sm" className={classes.download}>
        <IconFile size={18} className={classes.icon} />
        <bdi>{name}</bdi>
      </Anchor>
    );
  }
  if (kind === 'image' || kind === 'sticker') {
    return (
      <a href={url} target="_blank" rel="noreferrer">
        <img {...source} alt={name} loading="lazy" />
      </a>
    );
  }
  const Player = kind === 'video' ? 'video' : 'audio';
  return <Player {...source} controls preload="none" aria-label={name} />;
}

import { Anchor, Group, Image } from '@mantine/core';
import { IconFile } from '@tabler/icons-react';
import { playgroundApi } from '../../../src/contract/api/playground.ts';
import type { Attachment } from '../../../src/contract/message.ts';
import { urlOf } from '../../api/client.ts';
import { useAgent } from '../agent.ts';

const PICTURE = /^image\/(png|jpeg|gif|webp)$/;

export function Attached({ run, attachment }: { run: string; attachment: Attachment }) {
  const { params } = useAgent();
  const { kind, mimeType, name = kind, fileId } = attachment;
  const url = fileId && urlOf(playgroundApi.file, params.slug, { params: { ...params, run, id: fileId } });
  if (url && PICTURE.test(mimeType)) return <Image src={url} alt={name} radius="sm" mah={240} fit="contain" />;
  if (url && (kind === 'audio' || kind === 'voice')) {
    // biome-ignore lint/a11y/useMediaCaption: a voice note comes with none
    return <audio controls src={url} aria-label={name} style={{ maxWidth: '100%' }} />;
  }
  return (
    <Anchor href={url} download c="inherit" size="sm" bg="#8882" p="xs" bdrs="sm">
      <Group gap="xs" wrap="nowrap">
        <IconFile size={20} stroke={1.5} style={{ flex: 'none' }} />
        <bdi style={{ overflowWrap: 'anywhere' }}>{name}</bdi>
      </Group>
    </Anchor>
  );
}

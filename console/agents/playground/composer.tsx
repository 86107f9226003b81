import { ActionIcon, FileButton, Group, Pill, Stack, Text, Textarea } from '@mantine/core';
import { IconArrowUp, IconPaperclip } from '@tabler/icons-react';
import { type KeyboardEvent, useRef, useState } from 'react';
import { isSendKey } from '../../parts/keys.ts';
import classes from './phone.module.css';
import type { Speaker } from './speaker.ts';

export function Composer({ speaker }: { speaker: Speaker }) {
  const [text, setText] = useState('');
  const [files, setFiles] = useState<File[]>([]);
  const resetPicker = useRef<() => void>(null);
  const isEmpty = !text.trim() && files.length === 0;

  function send(): void {
    if (isEmpty) return;
    setText('');
    setFiles([]);
    speaker.mutateAsync({ text, files }).catch(() => {
      setText((since) => [text, since].filter(Boolean).join('\n'));
      attach(files);
    });
  }

  function attach(more: File[]): void {
    setFiles((attached) => [...attached, ...more]);
    resetPicker.current?.();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!isSendKey(event)) return;
    event.preventDefault();
    send();
  }

  return (
    <Stack gap={6} className={classes.bar} px="xs">
      {speaker.error && (
        <Text role="alert" size="xs" c="var(--mantine-color-error)">
          {speaker.error.message}
        </Text>
      )}
      {files.length > 0 && (
        <Pill.Group>
          {files.map((file, index) => (
            <Pill
              key={index}
              withRemoveButton
              removeButtonProps={{ 'aria-label': `Remove ${file.name}`, 'aria-hidden': false, tabIndex: 0 }}
              onRemove={() => setFiles(files.toSpliced(index, 1))}
            >
              <bdi>{file.name}</bdi>
            </Pill>
          ))}
        </Pill.Group>
      )}
      <Group gap={6} wrap="nowrap" align="flex-end">
        <FileButton multiple resetRef={resetPicker} onChange={attach}>
          {(picker) => (
            <ActionIcon {...picker} variant="subtle" color="gray" size={36} radius="xl" aria-label="Attach files">
              <IconPaperclip size={18} />
            </ActionIcon>
          )}
        </FileButton>
        <Textarea
          aria-label="Message"
          placeholder="Message"
          flex={1}
          radius={18}
          autosize
          autoFocus
          maxRows={5}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={onKeyDown}
          onPaste={({ clipboardData }) => clipboardData.getData('text') || attach([...clipboardData.files])}
        />
        <ActionIcon size={36} radius="xl" aria-label="Send" disabled={isEmpty} onClick={send}>
          <IconArrowUp size={18} />
        </ActionIcon>
      </Group>
    </Stack>
  );
}

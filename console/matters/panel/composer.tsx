import { ActionIcon, Group, Textarea } from '@mantine/core';
import { IconArrowUp } from '@tabler/icons-react';
import { type KeyboardEvent, useState } from 'react';
import { isSendKey } from '../../parts/keys.ts';
import classes from './panel.module.css';

export function Composer({ agent, onAsk }: { agent: string; onAsk(text: string): Promise<unknown> }) {
  const [text, setText] = useState('');

  function send(): void {
    if (!text.trim()) return;
    setText('');
    // A question that is refused comes back.
    onAsk(text).catch(() => setText((since) => `${text}\n${since}`.trim()));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!isSendKey(event)) return;
    event.preventDefault();
    send();
  }

  return (
    <Group gap={6} wrap="nowrap" align="flex-end" className={classes.column}>
      <Textarea
        aria-label="Question"
        placeholder={`Ask ${agent}`}
        flex={1}
        autosize
        maxRows={8}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={onKeyDown}
      />
      <ActionIcon size={36} aria-label="Send" disabled={!text.trim()} onClick={send}>
        <IconArrowUp size={18} />
      </ActionIcon>
    </Group>
  );
}

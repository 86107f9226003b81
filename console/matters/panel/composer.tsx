import { ActionIcon, Group, Textarea } from '@mantine/core';
import { IconArrowUp } from '@tabler/icons-react';
import { type KeyboardEvent, useState } from 'react';
import { isSendKey } from '../../parts/keys.ts';
import classes from './panel.module.css';

/** Outlasts a look at another matter. Only in memory: a question may be restricted, and browsers write storage to disk. */
const unsent = new Map<string, string>();

interface ComposerProps {
  /** Tells one conversation from every other. */
  thread: string;
  agent: string;
  onAsk(text: string): Promise<unknown>;
}

export function Composer({ thread, agent, onAsk }: ComposerProps) {
  const [text, show] = useState(unsent.get(thread) ?? '');

  function setText(text: string): void {
    unsent.set(thread, text);
    show(text);
  }

  function send(): void {
    if (!text.trim()) return;
    setText('');
    // A question that is refused comes back.
    onAsk(text).catch(() => setText(`${text}\n${unsent.get(thread)}`.trim()));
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

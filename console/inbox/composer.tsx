import { ActionIcon, Button, FileButton, Group, Pill, SegmentedControl, Text, Textarea } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { IconPaperclip } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import { handoffsApi } from '../../src/contract/api/handoffs.ts';
import { inboxApi } from '../../src/contract/api/inbox.ts';
import { type Conversation, MAX_STAFF_FILE_BYTES, MOST_STAFF_FILES } from '../../src/contract/inbox.ts';
import { useAction } from '../api/hooks.ts';
import { isSendKey } from '../parts/keys.ts';
import { useDraft } from './draft.ts';
import { ClosedWindow } from './templates.tsx';
import classes from './thread.module.css';

const KINDS = [
  { value: 'reply', label: 'Reply' },
  { value: 'note', label: 'Note' },
];

export function Composer({ conversation }: { conversation: Conversation }) {
  const [kind, setKind] = useState('reply');
  const Replying = conversation.channel?.windowOpen ? Reply : ClosedWindow;
  return (
    <div className={classes.composer} data-kind={kind}>
      <SegmentedControl size="xs" aria-label="What to write" data={KINDS} value={kind} onChange={setKind} />
      <div hidden={kind !== 'reply'}>
        <Replying conversation={conversation} />
      </div>
      {kind === 'note' && <Note conversation={conversation} />}
    </div>
  );
}

function Note({ conversation: { id } }: { conversation: Conversation }) {
  const [text, setText, clear] = useDraft(id, 'note');
  const add = useAction(inboxApi.addNote, { onSuccess: clear });
  return (
    <Writing
      label="Private note"
      placeholder="Write a note for your colleagues"
      action="Add note"
      text={text}
      onText={setText}
      ready={text.trim() !== ''}
      busy={add.isPending}
      onSubmit={() => add.mutate({ params: { id }, body: { text } })}
    >
      <Hint>Neither the customer nor the agent sees notes.</Hint>
    </Writing>
  );
}

function Reply({ conversation: { id, channel, handoffAt } }: { conversation: Conversation }) {
  const [text, setText, clear] = useDraft(id, 'reply');
  const [files, setFiles] = useState<{ fileId: string; name: string }[]>([]);
  const resetChooser = useRef<() => void>(null);
  const upload = useAction(handoffsApi.upload);
  const reply = useAction(handoffsApi.reply, {
    onSuccess() {
      clear();
      setFiles([]);
    },
  });

  async function attach(chosen: File[]): Promise<void> {
    resetChooser.current?.();
    const refusal = refusalOf(chosen, files.length);
    if (refusal) return void notifications.show({ color: 'red', message: refusal });
    for (const file of chosen) {
      // A failure has been shown by then.
      const stored = await upload.mutateAsync({ params: { id }, query: { name: file.name }, file }).catch(() => {});
      if (stored) setFiles((before) => [...before, { ...stored, name: file.name }]);
    }
  }

  return (
    <Writing
      label="Your reply"
      placeholder={`Reply on ${channel?.name}`}
      action="Send"
      text={text}
      onText={setText}
      onPasteFiles={attach}
      ready={(text.trim() !== '' || files.length > 0) && !upload.isPending}
      busy={reply.isPending}
      onSubmit={() => reply.mutate({ params: { id }, body: { text, fileIds: files.map(({ fileId }) => fileId) } })}
    >
      <FileButton multiple onChange={attach} resetRef={resetChooser}>
        {(props) => (
          <ActionIcon {...props} variant="subtle" color="gray" aria-label="Attach a file" loading={upload.isPending}>
            <IconPaperclip size={17} />
          </ActionIcon>
        )}
      </FileButton>
      {files.map((file) => (
        <Pill
          key={file.fileId}
          maw={200}
          withRemoveButton
          removeButtonProps={{ 'aria-label': `Remove ${file.name}`, 'aria-hidden': false, tabIndex: 0 }}
          onRemove={() => setFiles(files.filter((other) => other !== file))}
        >
          <bdi>{file.name}</bdi>
        </Pill>
      ))}
      {!handoffAt && <Hint>Replying takes over from the agent.</Hint>}
    </Writing>
  );
}

function refusalOf(chosen: File[], attached: number): string | undefined {
  if (attached + chosen.length > MOST_STAFF_FILES) return `A reply can carry ${MOST_STAFF_FILES} files at most.`;
  const large = chosen.find(({ size }) => size > MAX_STAFF_FILE_BYTES);
  return large && `${large.name} is larger than ${MAX_STAFF_FILE_BYTES / 1024 / 1024} MB.`;
}

interface WritingProps {
  label: string;
  placeholder: string;
  action: string;
  text: string;
  ready: boolean;
  busy: boolean;
  children: ReactNode;
  onText(text: string): void;
  onPasteFiles?(files: File[]): void;
  onSubmit(): void;
}

function Writing({ label, placeholder, action, text, ready, busy, children, ...on }: WritingProps) {
  const field = useRef<HTMLTextAreaElement>(null);
  useHotkeys([['r', () => field.current?.focus()]]);
  const submit = () => ready && !busy && on.onSubmit();
  return (
    <>
      <Textarea
        ref={field}
        variant="unstyled"
        aria-label={label}
        placeholder={placeholder}
        autosize
        minRows={2}
        maxRows={8}
        readOnly={busy}
        value={text}
        onChange={(event) => on.onText(event.currentTarget.value)}
        onPaste={({ clipboardData }) => {
          // Word and Excel put a picture of the copied text beside it.
          if (!clipboardData.types.includes('text/plain')) on.onPasteFiles?.([...clipboardData.files]);
        }}
        onKeyDown={(event) => {
          if (event.key === 'Escape') event.currentTarget.blur();
          if (!isSendKey(event)) return;
          event.preventDefault();
          submit();
        }}
      />
      <Group gap="xs" wrap="nowrap" align="flex-end">
        <Group gap={6} flex={1} miw={0} mih={30}>
          {children}
        </Group>
        <Button size="xs" disabled={!ready} loading={busy} onClick={submit}>
          {action}
        </Button>
      </Group>
    </>
  );
}

function Hint({ children }: { children: string }) {
  return (
    <Text size="xs" c="dimmed">
      {children}
    </Text>
  );
}

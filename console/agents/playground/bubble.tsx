import { Stack, Text } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import type { Bubble, Run } from '../../../src/contract/api/playground.ts';
import type { Attachment } from '../../../src/contract/message.ts';
import { Time } from '../../parts/time.tsx';
import { useAgent } from '../agent.ts';
import { Attached } from './attached.tsx';
import { Choices } from './choices.tsx';
import { Formatted } from './formatted.tsx';
import classes from './phone.module.css';

interface BubbleProps {
  run: Run;
  bubble: Bubble;
  /** The turn whose trace is on the screen. */
  traced: string | undefined;
  onTap(choice: string): void;
}

function contentOf(bubble: Bubble): { text: string; attachments: Attachment[]; turnId?: string | null } {
  if (bubble.from === 'person') return bubble;
  const { part, turnId } = bubble;
  return { text: part.text, attachments: part.kind === 'file' ? [part.attachment] : [], turnId };
}

export function BubbleView({ run, bubble, traced, onTap }: BubbleProps) {
  const { params } = useAgent();
  const { text, attachments, turnId } = contentOf(bubble);
  return (
    <div className={classes.bubble} data-from={bubble.from} data-traced={Boolean(turnId) && turnId === traced}>
      <Stack gap={2} px={10} pt={6} pb={4}>
        {attachments.map((attachment) => (
          <Attached key={attachment.fileId ?? attachment.source} run={run.id} attachment={attachment} />
        ))}
        {attachments.map(
          ({ fileId, problem }) =>
            problem && (
              <Text key={fileId} size="xs" fs="italic">
                The agent could not read this. {problem}
              </Text>
            ),
        )}
        {text && <Formatted text={text} />}
        <div className={classes.stamp}>
          {turnId && (
            <Link
              to="/w/$slug/agents/$agent/playground"
              params={params}
              search={{ run: run.id, turn: turnId }}
              hash="trace"
              hashScrollIntoView={{ block: 'nearest' }}
              resetScroll={false}
              replace
            >
              Trace
            </Link>
          )}
          <Time at={bubble.at} as="clock" />
        </div>
      </Stack>
      {bubble.from === 'agent' && <Choices part={bubble.part} onTap={onTap} />}
    </div>
  );
}

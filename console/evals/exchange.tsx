import { Badge, Divider, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { CheckResult, Exchange } from '../../src/contract/evals.ts';
import type { Part } from '../../src/contract/message.ts';
import { Formatted } from '../agents/playground/formatted.tsx';
import { capitalised } from '../parts/words.ts';
import { Written } from '../parts/written.tsx';
import { ToolCallEntry } from '../traces/entries.tsx';
import classes from './evals.module.css';
import { Mark, Marked } from './marks.tsx';

/** `children` go under the reply. */
export function ExchangeView({ exchange, children }: { exchange: Exchange; children: ReactNode }) {
  const { waited, said, tapped, file, replies, toolCalls, guard, handoff, teaser, error, checks } = exchange;
  const did = tapped ? 'Tapped' : file && `Sent ${file.name ?? `a file (${file.kind})`}`;
  return (
    <Stack gap="xs">
      {waited && <Divider label={`${waited} later`} />}
      {(said || did) && (
        <div className={classes.said}>
          {did && <Text size="xs">{did}</Text>}
          <Written size="sm">{said}</Written>
        </div>
      )}
      {toolCalls.map((call) => (
        <details key={call.id} className={classes.aside}>
          <summary>
            Called <code>{call.name}</code>
          </summary>
          <ToolCallEntry {...call} />
        </details>
      ))}
      {[...replies.entries()].map(([place, part]) => (
        <Reply key={place} part={part} />
      ))}
      {(handoff || teaser) && (
        <Group justify="flex-end" gap={4}>
          {handoff && <Badge color="violet">Handed to people</Badge>}
          {teaser && <Badge color="gray">A teaser crossed in place of the answer</Badge>}
        </Group>
      )}
      {error && <Marked mark={<Mark status="failed" />} title="The turn failed" details={[error]} />}
      {guard.length > 0 && (
        <Marked
          mark={<Mark status="not-judged" label="Warning" />}
          title="The guard stepped in"
          details={guard.map(({ detail }) => detail)}
        />
      )}
      <Checks checks={checks} />
      {children}
    </Stack>
  );
}

function Reply({ part }: { part: Part }) {
  return (
    <div className={classes.reply}>
      <Formatted text={part.text} />
      {'choices' in part && (
        <Group gap={4} mt={6}>
          {part.choices.map(({ id, label }) => (
            <Badge key={id} variant="default" dir="auto">
              {label}
            </Badge>
          ))}
        </Group>
      )}
    </div>
  );
}

export function Checks({ checks }: { checks: CheckResult[] }) {
  return [...checks.entries()].map(([place, { passed, expected, found }]) => (
    <Marked
      key={place}
      mark={<Mark status={passed ? 'passed' : 'failed'} />}
      title={capitalised(expected)}
      details={passed ? [] : [found]}
    />
  ));
}

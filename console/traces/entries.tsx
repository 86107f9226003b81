import { Badge, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Passage } from '../../src/contract/knowledge.ts';
import type { Check, ModelCall, ToolCall } from '../../src/contract/trace.ts';
import { dollars, duration } from '../parts/measures.ts';
import { Written } from '../parts/written.tsx';
import classes from './trace-view.module.css';

/** Text exactly as a model was given it, or gave it. */
export function Verbatim({ children, code }: { children: string; code?: boolean }) {
  return (
    <Written size="xs" lh={1.55} ff={code ? 'monospace' : undefined} className={classes.verbatim}>
      {children}
    </Written>
  );
}

function Entry({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <Stack gap={4}>
      <Group justify="space-between" gap="xs">
        <Written size="xs" fw={600}>
          {title}
        </Written>
        {aside}
      </Group>
      {children}
    </Stack>
  );
}

const FAILED = <Badge color="red">Failed</Badge>;

export function PassageEntry({ document, text }: Passage) {
  return (
    <Entry title={document.title} aside={document.verified && <Badge color="green">Verified</Badge>}>
      <Verbatim>{text}</Verbatim>
    </Entry>
  );
}

export function ToolCallEntry({ name, input, result, failed }: ToolCall) {
  return (
    <Entry title={name} aside={failed && FAILED}>
      <Verbatim code>{JSON.stringify(input ?? {}, null, 2)}</Verbatim>
      <Written size="xs" c="dimmed">
        {result}
      </Written>
    </Entry>
  );
}

export function CheckEntry({ name, detail }: Check) {
  return (
    <Entry title={name}>
      <Written size="xs">{detail}</Written>
    </Entry>
  );
}

export function ModelCallEntry({ connection, model, ms, usage, text, error }: ModelCall) {
  const [input, cached, output] = [usage.inputTokens, usage.cachedTokens, usage.outputTokens].map((tokens) =>
    tokens.toLocaleString(),
  );
  const said = error ?? text;
  return (
    <Entry title={model} aside={error && FAILED}>
      <Text size="xs" c="dimmed">
        {connection} · {duration(ms)} · {input} in ({cached} cached), {output} out · {dollars(usage.cost)}
      </Text>
      {said && <Verbatim>{said}</Verbatim>}
    </Entry>
  );
}

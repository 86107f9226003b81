import { Alert, Badge, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { IconChevronRight } from '@tabler/icons-react';
import { type ComponentType, createElement, type ReactNode } from 'react';
import { isBuiltIn, type TurnTrace } from '../../src/contract/api/traces.ts';
import { Figure } from '../parts/figure.tsx';
import { dollars, duration } from '../parts/measures.ts';
import { Time } from '../parts/time.tsx';
import { Written } from '../parts/written.tsx';
import { CheckEntry, ModelCallEntry, PassageEntry, ToolCallEntry, Verbatim } from './entries.tsx';
import { OUTCOMES, versionName } from './names.ts';
import classes from './trace-view.module.css';

/** Why the agent said what it said. It fills the width that it is given, from about 320 pixels. */
export function TraceView({ turn }: { turn: TurnTrace }) {
  const { trace, error } = turn;
  const outcome = OUTCOMES[turn.outcome];
  return (
    <Stack gap="md">
      <Group gap="xs">
        <Badge color={outcome.color}>{outcome.label}</Badge>
        <Text size="xs" c="dimmed">
          {versionName(turn.version)} · <Time at={turn.at} as="full" />
        </Text>
      </Group>
      {error && (
        <Alert color="red" py="xs" role="note">
          <Written size="sm">{error}</Written>
        </Alert>
      )}
      {isBuiltIn(turn.model) && (
        <Alert color="yellow" py="xs" role="note">
          The built-in answerer wrote this. It has no language model, and does not follow the instructions.
        </Alert>
      )}
      <SimpleGrid component="dl" cols={4} spacing="xs" m={0}>
        <Figure label="Time">{duration(turn.ms)}</Figure>
        <Figure label="Tokens in">{turn.inputTokens.toLocaleString()}</Figure>
        <Figure label="Tokens out">{turn.outputTokens.toLocaleString()}</Figure>
        <Figure label="Cost">{dollars(turn.cost)}</Figure>
      </SimpleGrid>
      <div>
        <Entries title="Knowledge used" items={trace.passages} as={PassageEntry} none="No passage was given." open />
        <Entries title="Tool calls" items={trace.toolCalls} as={ToolCallEntry} none="No tool was called." />
        <Entries title="Checks" items={trace.checks} as={CheckEntry} none="No check stepped in." open />
        <Entries title="Model calls" items={trace.modelCalls} as={ModelCallEntry} none="No model was asked." />
        {trace.prompt && (
          <Fold title="Prompt">
            <Verbatim>{trace.prompt}</Verbatim>
          </Fold>
        )}
        {trace.context && (
          <Fold title="Context for this turn">
            <Verbatim>{trace.context}</Verbatim>
          </Fold>
        )}
      </div>
    </Stack>
  );
}

interface FoldProps {
  title: string;
  count?: number;
  open?: boolean;
  children: ReactNode;
}

function Fold({ title, count, open, children }: FoldProps) {
  return (
    <details className={classes.fold} open={open}>
      <summary>
        <IconChevronRight size={14} />
        {title}
        <Text span size="xs" c="dimmed" ml="auto">
          {count}
        </Text>
      </summary>
      <Stack gap="sm" pb="sm">
        {children}
      </Stack>
    </details>
  );
}

interface EntriesProps<Item> extends Pick<FoldProps, 'title' | 'open'> {
  items: Item[];
  as: ComponentType<Item>;
  none: string;
}

function Entries<Item extends object>({ title, items, as, none, open }: EntriesProps<Item>) {
  return (
    <Fold title={title} count={items.length} open={open && items.length > 0}>
      {items.map((item, key) => createElement(as, { ...item, key }))}
      {items.length === 0 && (
        <Text size="xs" c="dimmed">
          {none}
        </Text>
      )}
    </Fold>
  );
}

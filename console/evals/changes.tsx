import { Badge, Group, NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core';
import { type RunHead, runsApi } from '../../src/contract/api/evals.ts';
import type { Difference } from '../../src/contract/evals.ts';
import { useAgent } from '../agents/agent.ts';
import { Formatted } from '../agents/playground/formatted.tsx';
import { useApi } from '../api/hooks.ts';
import { Section } from '../parts/page.tsx';
import { Loaded } from '../parts/states.tsx';
import { versionName } from '../traces/names.ts';
import classes from './evals.module.css';
import { scoreOf } from './score.ts';

const CHANGES: Record<Difference['change'], { label: string; color: string }> = {
  'newly-failing': { label: 'Newly failing', color: 'red' },
  'newly-passing': { label: 'Newly passing', color: 'green' },
  changed: { label: 'Changed', color: 'gray' },
  added: { label: 'Added', color: 'blue' },
  removed: { label: 'Removed', color: 'gray' },
};
const WHEN = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short', hour: 'numeric', minute: 'numeric' });

interface ChangesProps {
  run: string;
  against: string | undefined;
  others: RunHead[];
  onChoose(run: string): void;
}

export function Changes({ run, against, others, onChoose }: ChangesProps) {
  const chooser = (
    <NativeSelect size="xs" aria-label="Compare with" value={against ?? ''} onChange={(e) => onChoose(e.target.value)}>
      {!others.some(({ id }) => id === against) && <option value={against ?? ''}>Compare with…</option>}
      {others.map((other) => (
        <option key={other.id} value={other.id}>
          Since {WHEN.format(new Date(other.startedAt))} · {versionName(other.version)} · {scoreOf(other)}
        </option>
      ))}
    </NativeSelect>
  );
  return (
    <Section title="What changed" actions={chooser}>
      {against && <Differences run={run} against={against} />}
    </Section>
  );
}

function Differences({ run, against }: { run: string; against: string }) {
  const comparison = useApi(runsApi.compare, { params: { ...useAgent().params, run }, query: { against } });
  const none = (
    <Text size="sm" c="dimmed">
      Every scenario went the same way, word for word.
    </Text>
  );
  return (
    <Loaded query={{ ...comparison, data: comparison.data?.differences }} empty={none}>
      {(differences) => (
        <div className={classes.rows}>
          {differences.map((difference) => (
            <DifferenceRow key={difference.key} difference={difference} />
          ))}
        </div>
      )}
    </Loaded>
  );
}

/** A real model rewords nearly every reply, so only a regression is unfolded. */
function DifferenceRow({ difference: { title, change, replies, guardStops } }: { difference: Difference }) {
  const heading = (
    <Group gap="xs" display="inline-flex" component="span">
      <Text span size="sm" fw={500}>
        <bdi>{title}</bdi>
      </Text>
      <Badge component="span" color={CHANGES[change].color}>
        {CHANGES[change].label}
      </Badge>
      {guardStops.after > guardStops.before && (
        <Badge component="span" color="yellow">
          More guard stops
        </Badge>
      )}
    </Group>
  );
  if (replies.length === 0) return <div>{heading}</div>;
  return (
    <details open={change === 'newly-failing'}>
      <summary style={{ cursor: 'pointer' }}>{heading}</summary>
      {[...replies.entries()].map(([place, { said, before, after }]) => (
        <Stack key={place} gap={6} mt="xs">
          <Text size="xs" c="dimmed">
            To “<bdi>{said}</bdi>”
          </Text>
          <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs">
            <Side label="Before" text={before} />
            <Side label="Now" text={after} />
          </SimpleGrid>
        </Stack>
      ))}
    </details>
  );
}

function Side({ label, text }: { label: string; text: string }) {
  return (
    <div className={classes.aside}>
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      <Formatted text={text || '(no reply)'} />
    </div>
  );
}

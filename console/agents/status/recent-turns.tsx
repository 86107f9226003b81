import { Badge, Group, Text } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { agentsApi, type RecentTurn } from '../../../src/contract/api/agents.ts';
import { usePages } from '../../api/hooks.ts';
import classes from '../../parts/links.module.css';
import { duration } from '../../parts/measures.ts';
import { Section } from '../../parts/page.tsx';
import { Loaded, LoadMore } from '../../parts/states.tsx';
import { Time } from '../../parts/time.tsx';
import { Written } from '../../parts/written.tsx';
import { OUTCOMES } from '../../traces/names.ts';
import { useAgent } from '../agent.ts';

export function RecentTurns() {
  const turns = usePages(agentsApi.turns, { params: useAgent().params, query: { limit: 6 } });
  const none = (
    <Text size="sm" c="dimmed">
      It has answered nobody yet. Practice does not count.
    </Text>
  );
  return (
    <Section title="Recent turns">
      <Loaded query={turns} empty={none}>
        {(items) => (
          <div>
            {items.map((turn) => (
              <TurnRow key={turn.id} turn={turn} />
            ))}
          </div>
        )}
      </Loaded>
      <LoadMore query={turns} />
    </Section>
  );
}

function TurnRow({ turn }: { turn: RecentTurn }) {
  const { id, mode, person, reply, readable, outcome, guardStopped, handedOff, version, ms, at } = turn;
  const { params } = useAgent();
  const summary = (
    <>
      <Group gap="xs" wrap="nowrap">
        <Text size="sm" fw={500} truncate>
          <bdi>{person ?? `A ${mode}`}</bdi>
        </Text>
        {outcome !== 'answered' && (
          <Badge color={OUTCOMES[outcome].color} flex="none">
            {OUTCOMES[outcome].label}
          </Badge>
        )}
        {guardStopped && <Badge color="yellow">Guard</Badge>}
        {handedOff && <Badge color="violet">Handoff</Badge>}
        <Text size="xs" c="dimmed" ml="auto" flex="none">
          v{version} · {duration(ms)} · <Time at={at} />
        </Text>
      </Group>
      <Written size="xs" c="dimmed" truncate>
        {readable ? reply : 'Only they can read this turn.'}
      </Written>
    </>
  );
  if (!readable) return <div className={classes.row}>{summary}</div>;
  return (
    <Link to="/w/$slug/agents/$agent" params={params} search={{ turn: id }} resetScroll={false} className={classes.row}>
      {summary}
    </Link>
  );
}

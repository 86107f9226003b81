import { Group, Loader, Text } from '@mantine/core';
import { IconFlask } from '@tabler/icons-react';
import { Link, useSearch } from '@tanstack/react-router';
import { type RunHead, runsApi, scenariosApi } from '../../src/contract/api/evals.ts';
import { useAgent } from '../agents/agent.ts';
import { useApi, usePages } from '../api/hooks.ts';
import { Empty, Loaded, LoadMore } from '../parts/states.tsx';
import { Time } from '../parts/time.tsx';
import { counted } from '../parts/words.ts';
import { versionName } from '../traces/names.ts';
import classes from './evals.module.css';
import { Mark, Marked } from './marks.tsx';
import { RunView } from './run.tsx';
import { NoScenarios } from './scenarios.tsx';
import { scoreOf } from './score.ts';

export function Runs() {
  const { run } = useSearch({ from: '/w/$slug/agents/$agent/evals/' });
  const runs = usePages(runsApi.list, { params: useAgent().params, query: { limit: 30 } });
  return (
    <Loaded query={runs} empty={<NoRuns />}>
      {(items) => {
        const chosen = run ?? (items[0] as RunHead).id;
        return (
          <div className={classes.split}>
            <nav aria-label="Runs" className={classes.side}>
              {items.map((each) => (
                <RunRow key={each.id} run={each} chosen={each.id === chosen} />
              ))}
              <LoadMore query={runs} />
            </nav>
            <RunView key={chosen} id={chosen} others={items.filter(({ id, summary }) => summary && id !== chosen)} />
          </div>
        );
      }}
    </Loaded>
  );
}

function NoRuns() {
  return (
    <Loaded query={useApi(scenariosApi.list, { params: useAgent().params })}>
      {({ scenarios, starters }) =>
        scenarios.length === 0 ? (
          <NoScenarios starters={starters} />
        ) : (
          <Empty icon={IconFlask} title="No runs yet">
            A run plays {counted(scenarios.length, 'scenario')} through the real agent. It sends nothing and changes no
            record, and you pay only for the model.
          </Empty>
        )
      }
    </Loaded>
  );
}

function RunRow({ run, chosen }: { run: RunHead; chosen: boolean }) {
  const { id, version, summary, startedAt } = run;
  return (
    <Link
      to="/w/$slug/agents/$agent/evals"
      params={useAgent().params}
      search={{ run: id }}
      className={classes.item}
      data-chosen={chosen}
    >
      <Marked mark={<RunMark run={run} />} title={scoreOf(run)}>
        <Group gap="xs" justify="space-between" wrap="nowrap">
          <Text size="xs" truncate>
            {versionName(version)}
            {summary && ` · ${summary.model.name}`}
          </Text>
          <Text size="xs" flex="none">
            <Time at={startedAt} />
          </Text>
        </Group>
      </Marked>
    </Link>
  );
}

function RunMark({ run: { state, summary } }: { run: RunHead }) {
  if (state === 'running') return <Loader size={14} m={1} mt={3} color="gray" flex="none" />;
  if (!summary) return <Mark status="not-run" label="Stopped" />;
  if (summary.verdict.opensGate) return <Mark status="passed" label="Green" />;
  return <Mark status={summary.counts.failed > 0 ? 'failed' : 'not-judged'} label="Not green" />;
}

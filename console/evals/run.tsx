import { Badge, Drawer, Group, Stack } from '@mantine/core';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { type RunDetail, type RunHead, runsApi } from '../../src/contract/api/evals.ts';
import { useAgent } from '../agents/agent.ts';
import { useApi } from '../api/hooks.ts';
import { Section } from '../parts/page.tsx';
import { Loaded } from '../parts/states.tsx';
import { counted } from '../parts/words.ts';
import { Changes } from './changes.tsx';
import classes from './evals.module.css';
import { Mark, Marked } from './marks.tsx';
import { Result } from './result.tsx';
import { RunHeading } from './run-heading.tsx';

const HERE = { from: '/w/$slug/agents/$agent/evals/' } as const;
const WORST_FIRST = ['failed', 'not-judged', 'not-run', 'passed'];

export function RunView({ id, others }: { id: string; others: RunHead[] }) {
  const search = useSearch(HERE);
  const navigate = useNavigate(HERE);
  const show = (change: typeof search) => navigate({ search: { ...search, run: id, ...change }, resetScroll: false });
  return (
    <Loaded query={useApi(runsApi.get, { params: { ...useAgent().params, run: id } }, { about: id })}>
      {(run) => {
        const against = search.against ?? run.previous;
        const opened = run.scenarios.find(({ key }) => key === search.scenario);
        return (
          <Stack gap="xl">
            <RunHeading run={run} against={against} />
            {run.summary && others.length > 0 && (
              <Changes run={id} against={against} others={others} onChoose={(other) => show({ against: other })} />
            )}
            <Section title="Scenarios">
              <div className={classes.rows}>
                {inOrder(run).map((scenario) => (
                  <ScenarioRow key={scenario.key} run={run} scenario={scenario} />
                ))}
              </div>
            </Section>
            <Drawer
              title={<b dir="auto">{opened?.title}</b>}
              position="right"
              size={620}
              opened={Boolean(opened)}
              onClose={() => show({ scenario: undefined })}
            >
              {opened && <Result run={id} scenario={opened.key} />}
            </Drawer>
          </Stack>
        );
      }}
    </Loaded>
  );
}

/** While it runs, rows stay where they are. */
function inOrder({ state, scenarios }: RunDetail): RunDetail['scenarios'] {
  if (state !== 'done') return scenarios;
  return WORST_FIRST.flatMap((status) => scenarios.filter(({ result }) => result?.status === status));
}

function ScenarioRow({ run, scenario }: { run: RunDetail; scenario: RunDetail['scenarios'][number] }) {
  const { key, title, result } = scenario;
  const { params } = useAgent();
  const { against } = useSearch(HERE);
  if (!result) return <Marked mark={<Mark status={run.state === 'running' ? 'waiting' : 'not-run'} />} title={title} />;
  const badges = (
    <Group gap={4} flex="none">
      {result.flaky && <Badge color="orange">Flaky</Badge>}
      {result.guardStops > 0 && <Badge color="yellow">{counted(result.guardStops, 'guard stop')}</Badge>}
    </Group>
  );
  return (
    <Link
      to="/w/$slug/agents/$agent/evals"
      params={params}
      search={{ run: run.id, against, scenario: key }}
      resetScroll={false}
      className={classes.item}
    >
      <Marked
        mark={<Mark status={result.status} />}
        title={title}
        details={result.reasons.slice(0, 2)}
        aside={badges}
      />
    </Link>
  );
}

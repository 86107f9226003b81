import { Alert, Badge, Button, Drawer, Group, Menu, Progress, SimpleGrid, Stack } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { type ReportFormat, type RunDetail, type RunHead, runsApi } from '../../src/contract/api/evals.ts';
import type { RunSummary } from '../../src/contract/evals.ts';
import { useAgent } from '../agents/agent.ts';
import { urlOf } from '../api/client.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { Section } from '../parts/page.tsx';
import { Loaded } from '../parts/states.tsx';
import { Time } from '../parts/time.tsx';
import { dollars, duration, versionName } from '../traces/measures.ts';
import { Figure } from '../traces/trace-view.tsx';
import { Changes } from './changes.tsx';
import classes from './evals.module.css';
import { Mark, Marked } from './marks.tsx';
import { NextStep } from './next-step.tsx';
import { Result } from './result.tsx';
import { counted, scoreOf } from './words.ts';

const HERE = { from: '/w/$slug/agents/$agent/evals/' } as const;
const FORMATS: Record<ReportFormat, string> = { html: 'HTML', md: 'Markdown', json: 'JSON', xml: 'JUnit XML' };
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
            <Heading run={run} against={against} />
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

function Heading({ run, against }: { run: RunDetail; against?: string }) {
  const { id, state, reason, version, startedBy, startedAt, summary, scenarios } = run;
  const params = { ...useAgent().params, run: id };
  const stop = useAction(runsApi.stop);
  const ended = scenarios.filter(({ result }) => result).length;
  const about = (
    <>
      {versionName(version)} · started by <bdi>{startedBy}</bdi> <Time at={startedAt} />
    </>
  );
  const stopper = state === 'running' && (
    <Button variant="default" size="xs" loading={stop.isPending} onClick={() => stop.mutate({ params })}>
      Stop
    </Button>
  );
  return (
    <Section
      title={state === 'running' ? `Running: ${ended} of ${scenarios.length} done` : scoreOf(run)}
      description={about}
      actions={summary ? <Reports run={id} against={against} /> : stopper}
    >
      {state === 'running' && <Progress value={(100 * ended) / scenarios.length} size="sm" aria-label="Progress" />}
      {reason && (
        <Alert color="gray" py="xs">
          {reason}
        </Alert>
      )}
      {summary && <Summary summary={summary} />}
    </Section>
  );
}

function Summary({ summary }: { summary: RunSummary }) {
  const { verdict, counts, model, judge, guardStops, cost, ms, version } = summary;
  const shut = counts.failed > 0 ? 'red' : 'yellow';
  return (
    <>
      <Alert color={verdict.opensGate ? 'green' : shut} py="xs" role="status">
        <Group justify="space-between" gap="xs">
          <span>
            <b>{verdict.opensGate ? 'Green.' : 'Not green.'}</b> {verdict.reason}
          </span>
          {verdict.opensGate && <NextStep version={version} />}
        </Group>
      </Alert>
      <SimpleGrid component="dl" cols={{ base: 2, sm: 5 }} spacing="xs" m={0}>
        <Figure label="Model">{model.name}</Figure>
        <Figure label="Judge">{judge?.name ?? 'None'}</Figure>
        <Figure label="Guard stops">{String(guardStops)}</Figure>
        <Figure label="Cost">{dollars(cost)}</Figure>
        <Figure label="Time">{duration(ms)}</Figure>
      </SimpleGrid>
    </>
  );
}

function Reports({ run, against }: { run: string; against?: string }) {
  const { params } = useAgent();
  const href = (format: ReportFormat) =>
    urlOf(runsApi.report, params.slug, { params: { ...params, run }, query: { format, against } });
  return (
    <Menu position="bottom-end" width={160}>
      <Menu.Target>
        <Button variant="default" size="xs" leftSection={<IconDownload size={14} />}>
          Report
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {Object.entries(FORMATS).map(([format, label]) => (
          <Menu.Item key={format} component="a" href={href(format as ReportFormat)} download>
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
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

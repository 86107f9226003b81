import { Alert, Button, Group, Menu, Progress, SimpleGrid } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { type ReportFormat, type RunDetail, runsApi } from '../../src/contract/api/evals.ts';
import type { RunSummary } from '../../src/contract/evals.ts';
import { useAgent } from '../agents/agent.ts';
import { urlOf } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { Figure } from '../parts/figure.tsx';
import { dollars, duration } from '../parts/measures.ts';
import { Section } from '../parts/page.tsx';
import { Time } from '../parts/time.tsx';
import { versionName } from '../traces/names.ts';
import { NextStep } from './next-step.tsx';
import { scoreOf } from './score.ts';

const FORMATS: Record<ReportFormat, string> = { html: 'HTML', md: 'Markdown', json: 'JSON', xml: 'JUnit XML' };

export function RunHeading({ run, against }: { run: RunDetail; against?: string }) {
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

import { Anchor, SegmentedControl, SimpleGrid, Text } from '@mantine/core';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { useState } from 'react';
import { type Overview as Figures, overviewApi } from '../../src/contract/api/overview.ts';
import { useApi } from '../api/hooks.ts';
import { LeadsByTemperature } from '../leads/by-temperature.tsx';
import { count, dollars, duration } from '../parts/measures.ts';
import { Page } from '../parts/page.tsx';
import { Loaded } from '../parts/states.tsx';
import { OpenAlerts } from './alerts.tsx';
import { Budget } from './budget.tsx';
import { ChartCard } from './chart-card.tsx';
import { Rates } from './rates.tsx';

const PERIODS = ([7, 30, 90] as const).map((value) => ({ value, label: `${value} days` }));
const REFRESH_MS = 30_000;

export function Overview() {
  const { days = 30 } = useSearch({ from: '/w/$slug/overview' });
  const navigate = useNavigate({ from: '/w/$slug/overview' });
  const overview = useApi(
    overviewApi.figures,
    { query: { days } },
    { keepPrevious: true, refetchInterval: REFRESH_MS },
  );
  const period = (
    <SegmentedControl
      aria-label="Period"
      size="xs"
      data={PERIODS}
      value={days}
      onChange={(chosen) => navigate({ search: { days: chosen } })}
    />
  );
  return (
    <Page title="Overview" width={1180} actions={period}>
      <OpenAlerts />
      <Loaded query={overview}>{(figures) => <Charts {...figures} />}</Loaded>
    </Page>
  );
}

function Charts({ days, total, rates, budget, timezone }: Figures) {
  const [editingRates, setEditingRates] = useState(false);
  const billed = Object.entries(total.billed).map(
    ([category, sent]) => `${count(sent)} ${category.replaceAll('_', ' ')}`,
  );
  const share = Math.round((100 * total.handoffs) / total.conversations);
  return (
    <>
      <SimpleGrid cols={{ base: 1, md: 3 }}>
        <ChartCard
          title="Conversations"
          total={count(total.conversations)}
          note="New, or taken up again after a day's silence."
          days={days}
          series={[{ name: 'conversations', label: 'Conversations', color: 'brand.5' }]}
        />
        <ChartCard
          title="Reply time"
          total={total.medianReplyMs === null ? '–' : duration(total.medianReplyMs)}
          note={
            total.slowReplyMs === null
              ? 'How long the agent takes to reply.'
              : `The median. In grey, 95% were within ${duration(total.slowReplyMs)}.`
          }
          days={days}
          series={[
            { name: 'medianReplyMs', label: 'Median', color: 'brand.5' },
            { name: 'slowReplyMs', label: '95% within', color: 'gray.5' },
          ]}
          format={duration}
          as="lines"
        />
        <ChartCard
          title="Handoffs"
          total={count(total.handoffs)}
          note={
            total.conversations > 0
              ? `Passed to people: ${share} for every 100 conversations.`
              : 'Conversations passed to people.'
          }
          days={days}
          series={[{ name: 'handoffs', label: 'Handoffs', color: 'brand.5' }]}
        />
      </SimpleGrid>
      <LeadsByTemperature days={days.length} />
      <SimpleGrid cols={{ base: 1, md: 2 }} mt={-4}>
        <ChartCard
          title="Spend on models"
          total={dollars(total.modelCost)}
          note={`Includes ${dollars(total.practiceCost)} for practice, which is real spend.`}
          days={days}
          series={[{ name: 'modelCost', label: 'Models', color: 'violet.5' }]}
          format={dollars}
        />
        <ChartCard
          title="Meta's messages, estimated"
          total={dollars(total.messageCost)}
          note={billed.length > 0 ? `Billable: ${billed.join(', ')}.` : 'Meta has marked no message as billable.'}
          action={
            <Anchor component="button" size="xs" onClick={() => setEditingRates(true)}>
              Edit rates
            </Anchor>
          }
          days={days}
          series={[{ name: 'messageCost', label: 'Messages', color: 'violet.5' }]}
          format={dollars}
        />
      </SimpleGrid>
      <Budget {...budget} />
      <Text size="xs" c="dimmed">
        Days are in {timezone.replaceAll('_', ' ')} time, and money is in US dollars. Practice counts in no figure but
        the spend on models and the budget.
      </Text>
      {editingRates && <Rates rates={rates} onClose={() => setEditingRates(false)} />}
    </>
  );
}

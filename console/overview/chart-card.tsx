import { count, dayName } from '../parts/measures.ts';
import '@mantine/charts/styles.css';
import { BarChart, LineChart } from '@mantine/charts';
import { Card, Center, Group, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Figures, Overview } from '../../src/contract/api/overview.ts';

const HEIGHT = 150;

interface ChartCardProps {
  title: string;
  /** The figure for the whole period. */
  total: string;
  note: ReactNode;
  action?: ReactNode;
  days: Overview['days'];
  series: { name: keyof Figures; label: string; color: string }[];
  format?(value: number): string;
  as?: 'bars' | 'lines';
}

export function ChartCard({ title, total, note, action, days, series, format = count, as = 'bars' }: ChartCardProps) {
  const chart = {
    h: HEIGHT,
    data: days.map((figures) => ({ ...figures, day: dayName(figures.day) })),
    dataKey: 'day',
    series,
    valueFormatter: format,
    tickLine: 'none',
    strokeDasharray: '0',
    gridColor: 'var(--foyer-line)',
    xAxisProps: { minTickGap: 36 },
    yAxisProps: { tickCount: 3, width: 52, allowDecimals: format !== count },
  } as const;
  const isEmpty = days.every((figures) => series.every(({ name }) => !figures[name]));
  const Chart = as === 'bars' ? Bars : Lines;
  return (
    <Card component="section" aria-label={title} bg="transparent" style={{ overflow: 'visible' }}>
      <Group justify="space-between" wrap="nowrap">
        <Title order={2} fz="sm" fw={500} c="dimmed">
          {title}
        </Title>
        {action}
      </Group>
      <Text fz={26} fw={600} lh={1.35}>
        {total}
      </Text>
      <Text size="xs" c="dimmed" mb="md" flex={1}>
        {note}
      </Text>
      {isEmpty ? (
        <Center h={HEIGHT} bg="var(--foyer-panel)" bdrs="md" fz="sm" c="dimmed">
          Nothing in these days
        </Center>
      ) : (
        <Chart {...chart} />
      )}
    </Card>
  );
}

const Bars = (props: Parameters<typeof BarChart>[0]) => (
  <BarChart {...props} barProps={{ radius: [2, 2, 0, 0], maxBarSize: 28 }} />
);

/** The dots are what shows a day with replies between two without. */
const Lines = (props: Parameters<typeof LineChart>[0]) => (
  <LineChart {...props} curveType="monotone" connectNulls={false} dotProps={{ r: 1.5, strokeWidth: 0 }} />
);

import { Badge, Text, Title } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { type LeadSummary, leadsApi } from '../../src/contract/api/leads.ts';
import type { Temperature } from '../../src/contract/lead.ts';
import { usePages } from '../api/hooks.ts';
import { Loaded, LoadMore } from '../parts/states.tsx';
import { Time } from '../parts/time.tsx';
import { isolated } from '../parts/words.ts';
import { GRADES } from './grade.tsx';
import classes from './leads.module.css';
import { nameOf, SYNC_LABELS } from './names.ts';
import { useView } from './view.ts';

/** Few enough that a long list of hot leads does not bury the warm ones. */
const SHOWN_AMONG_OTHERS = 15;

export function LeadGroup({
  temperature,
  count,
  hasCrm,
}: {
  temperature: Temperature;
  count: number;
  hasCrm: boolean;
}) {
  const { filter } = useView();
  const limit = filter.temperature ? undefined : SHOWN_AMONG_OTHERS;
  const leads = usePages(leadsApi.list, { query: { ...filter, temperature, limit } }, { keepPrevious: true });
  const { label, color, icon: Icon } = GRADES[temperature];
  return (
    <section aria-label={label}>
      <div className={classes.heading}>
        <Icon size={16} color={`var(--mantine-color-${color}-text)`} aria-hidden />
        <Title order={2} size="h3">
          {label}
        </Title>
        <Text size="sm" c="dimmed">
          {count.toLocaleString()}
        </Text>
      </div>
      <Loaded query={leads}>{(items) => items.map((lead) => <Row key={lead.id} lead={lead} hasCrm={hasCrm} />)}</Loaded>
      <LoadMore query={leads} />
    </section>
  );
}

function Row({ lead, hasCrm }: { lead: LeadSummary; hasCrm: boolean }) {
  const { id, service, budget, timeline, consultant, sync, updatedAt } = lead;
  const { filter } = useView();
  // The service sets the line's direction. The rest is isolated, as it may be in another language.
  const terms = [budget, timeline].map((part) => part && isolated(part));
  const wants = [service, ...terms].filter(Boolean).join(' · ');
  return (
    <Link to="." search={{ ...filter, lead: id }} resetScroll={false} className={classes.row}>
      <bdi className={`${classes.cell} ${classes.name}`}>{nameOf(lead)}</bdi>
      <bdi className={`${classes.cell} ${classes.wants}`}>{wants}</bdi>
      <span className={classes.sync}>
        {hasCrm && sync !== 'synced' && <Badge color={sync === 'failed' ? 'red' : 'gray'}>{SYNC_LABELS[sync]}</Badge>}
      </span>
      <bdi className={`${classes.cell} ${classes.consultant}`}>{consultant?.name}</bdi>
      <span className={classes.time}>
        <Time at={updatedAt} />
      </span>
    </Link>
  );
}

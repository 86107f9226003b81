import { MINUTE } from '../../src/platform/clock.ts';
import { JOBS_SCHEMA } from '../../src/platform/database/role.ts';
import { onServer } from '../../test/support/database.ts';
import { agency } from '../support/agency.ts';
import type { Section } from '../support/bench.ts';
import { throughput } from '../support/load.ts';
import { shown } from '../support/table.ts';
import { residentMb } from '../support/timing.ts';

const ROWS = 10;
const JOBS = `select (select count(*) from ${JOBS_SCHEMA}.job) as rows, (select count(*) from foyer.events) as events,
  sum(pg_total_relation_size(oid)) / 1024 as kb
  from pg_class where relnamespace = '${JOBS_SCHEMA}'::regnamespace and relkind = 'r'`;

/** So many minutes at full speed, always on PostgreSQL, whose tables can be measured from outside. */
export const soak =
  (minutes: number): Section =>
  async ({ world, install }, report) => {
    const installation = await install('PostgreSQL', [agency(world)]);
    const server = await installation.serve();
    for (let part = 1; part <= ROWS; part++) {
      const row = `Minute ${shown((part * minutes) / ROWS)}`;
      const { perSecond, unanswered } = await throughput(world, server, 32, (minutes * MINUTE) / ROWS);
      report(row, 'Turns a second', perSecond);
      report(row, 'Never answered', unanswered);
      report(row, 'Memory, MB', residentMb(server.pid));
      const [jobs] = (await onServer(JOBS, installation.settings.databaseUrl)).rows;
      report(row, 'Events not yet taken', Number(jobs.events));
      report(row, 'Jobs', Number(jobs.rows));
      report(row, 'Job tables, kB', Number(jobs.kb));
    }
    await server.stop();
  };

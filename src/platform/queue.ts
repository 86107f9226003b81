import { type Db, fromKysely, PgBoss } from 'pg-boss';
import { DAY, MINUTE, SECOND } from './clock.ts';
import type { Database, SharedTx } from './database/database.ts';
import { JOBS_SCHEMA } from './database/role.ts';
import type { Log } from './log.ts';
import { repeating } from './repeating.ts';
import { type Handler, type Job, type Limits, startWorker, type Worker } from './worker.ts';

const QUEUES = [
  'status',
  'media',
  'handoff',
  'knowledge',
  'alert',
  'crm',
  'event',
  'nudge',
  'eval',
  'forward',
] as const;
type QueueName = (typeof QUEUES)[number];

const EVERY_QUEUE = {
  heartbeatSeconds: 10,
  // Whatever its heartbeat says, a job is started again after this. The default is 15 minutes, and an eval can take longer.
  expireInSeconds: DAY / SECOND,
  retryLimit: 20,
  retryDelay: 1,
};

/** For a job that waits out another service's outage with no row of its own to say when it is due. */
const BACKING_OFF = { retryBackoff: true, retryDelayMax: (5 * MINUTE) / SECOND };

const WITH_DUE_JOBS = `select distinct name from ${JOBS_SCHEMA}.job where state < 'active' and start_after <= now()`;

/** Jobs only wake workers. Those with one `id` run one at a time, and a job that throws or is orphaned runs again. */
export interface Queue {
  /** The jobs exist only if the transaction commits. */
  add(tx: SharedTx, name: QueueName, jobs: (Job & { delayMs?: number })[]): Promise<void>;
  work(name: QueueName, limits: Limits, handle: Handler): void;
  /** Takes no more jobs, and waits for those that are running. */
  stop(): Promise<void>;
}

export async function openQueue(db: Database, log: Log): Promise<Queue> {
  const boss = new PgBoss({
    db: { executeSql: db.store.query } satisfies Db,
    backend: db.store.peers ? 'postgres' : 'pglite',
    schema: JOBS_SCHEMA,
    createSchema: false,
    schedule: false,
    superviseIntervalSeconds: 2,
    monitorIntervalSeconds: 2,
    openTelemetry: { enabled: false },
  });
  boss.on('error', (err) => log.error({ err }, 'queue supervision failed'));
  await boss.start();
  for (const name of QUEUES) {
    const options = { ...EVERY_QUEUE, ...(name === 'handoff' && BACKING_OFF) };
    await boss.createQueue(name, { policy: 'singleton', ...options });
    // Creating leaves a queue that exists as it was.
    await boss.updateQueue(name, options);
  }

  const workers = new Map<string | undefined, Worker>();
  db.signals.subscribe(({ topic, id, workspaceId }) => topic === 'jobs' && workers.get(id)?.wake(workspaceId));
  // One small question for all queues costs far less than a fetch from each.
  const report = (err: unknown) => log.error({ err }, 'could not look for jobs');
  const polling = repeating(SECOND, report, async () => {
    if (workers.size === 0) return;
    for (const { name } of (await db.store.query(WITH_DUE_JOBS)).rows) workers.get(String(name))?.wake();
  });

  return {
    async add(tx, name, jobs) {
      if (jobs.length === 0) return;
      const rows = jobs.map(({ workspaceId, id, delayMs }) => ({
        data: { workspaceId, id },
        singletonKey: id,
        group: { id: workspaceId },
        startAfter: delayMs ? delayMs / 1000 : undefined,
      }));
      await boss.insert(name, rows, { db: fromKysely(tx) });
      for (const workspaceId of new Set(jobs.map((job) => job.workspaceId))) {
        tx.onCommit(() => db.signals.publish({ topic: 'jobs', workspaceId, id: name }));
      }
    },
    work(name, limits, handle) {
      workers.set(name, startWorker(boss, name, limits, handle, log));
    },
    async stop() {
      await polling.stop();
      await Promise.all([...workers.values()].map((worker) => worker.stop()));
      await boss.stop();
    },
  };
}

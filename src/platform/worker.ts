import type { Job as Fetched, PgBoss } from 'pg-boss';
import { batched } from './batch.ts';
import type { Log } from './log.ts';
import { repeating } from './repeating.ts';

export interface Job {
  workspaceId: string;
  id: string;
}

/** How many jobs one process runs at once. */
export interface Limits {
  total: number;
  perWorkspace: number;
}

export type Handler = (job: Job, earlierTries: number) => Promise<void>;

export interface Worker {
  /** Says that this workspace, or with none any of them, may have a job. */
  wake(workspaceId?: string): void;
  stop(): Promise<void>;
}

/** A worker is woken when a job is due. This is only in case it was not. */
const POLL_MS = 10_000;
const HEARTBEAT_MS = 3000;
const FETCH_SIZE = 200;

/** pg-boss's own workers wait for the slowest job of a batch. This one fetches and finishes in batches, and does not. */
export function startWorker(boss: PgBoss, name: string, limits: Limits, handle: Handler, log: Log): Worker {
  const running = new Map<Fetched<Job>, Promise<void>>();
  const perWorkspace = new Map<string, number>();
  const callers = new Set<string | undefined>();
  const report = (err: unknown) => log.error({ err, queue: name }, 'a job failed');

  const count = ({ workspaceId }: Job, change: number) => {
    const total = (perWorkspace.get(workspaceId) ?? 0) + change;
    if (total === 0) perWorkspace.delete(workspaceId);
    else perWorkspace.set(workspaceId, total);
  };

  const finish = batched(async (done: { workspaceId: string; job: Fetched<Job> }[]) => {
    await boss.deleteJob(
      name,
      done.map(({ job }) => job),
    );
    return done;
  });

  async function run(job: Fetched<Job>): Promise<void> {
    count(job.data, +1);
    try {
      await handle(job.data, job.retryCount);
      await finish({ workspaceId: job.data.workspaceId, job });
    } catch (error) {
      report(error);
      await boss.fail(name, job).catch(report);
    }
    count(job.data, -1);
    running.delete(job);
    // A job with the same ID may have been waiting for this one.
    wake(job.data.workspaceId);
  }

  const fetching = repeating(POLL_MS, report, async () => {
    // A whole batch may be one workspace's, so it must fit the busiest of those that still have room.
    const busiest = Math.max(0, ...[...perWorkspace.values()].filter((jobs) => jobs < limits.perWorkspace));
    const batchSize = Math.min(FETCH_SIZE, limits.perWorkspace - busiest, limits.total - running.size);
    if (batchSize === 0) return;
    const full = [...perWorkspace].filter(([, jobs]) => jobs >= limits.perWorkspace).map(([id]) => id);
    const withRoom = [...callers].filter((id) => !id || !full.includes(id));
    // Looking past a full workspace's jobs costs ten plain fetches, so it needs a reason.
    if (full.length > 0 && withRoom.length === 0) return;
    callers.clear();
    const jobs = await boss.fetch<Job>(name, { batchSize, ignoreGroups: full });
    for (const job of jobs) running.set(job, run(job));
    if (jobs.length > batchSize / 2) for (const id of withRoom) wake(id);
  });

  function wake(workspaceId?: string): void {
    callers.add(workspaceId);
    fetching.wake();
  }

  const heartbeat = repeating(HEARTBEAT_MS, report, async () => {
    if (running.size > 0) await boss.touch(name, [...running.keys()]);
  });

  wake();
  return {
    wake,
    async stop() {
      await fetching.stop();
      await Promise.all(running.values());
      await heartbeat.stop();
    },
  };
}

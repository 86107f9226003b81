import { afterAll, expect, test } from 'vitest';
import { openDatabase } from '../../src/platform/database/database.ts';
import { JOBS_SCHEMA } from '../../src/platform/database/role.ts';
import { createLog } from '../../src/platform/log.ts';
import { openQueue } from '../../src/platform/queue.ts';
import { freshDatabase } from '../support/database.ts';
import { gate } from '../support/gate.ts';

const log = createLog('silent');
const where = await freshDatabase();
const db = await openDatabase(where, log);
const queue = await openQueue(db, log);
afterAll(() => queue.stop().then(db.close).then(where.remove));

const LIMITS = { total: 4, perWorkspace: 4 };
const JOBS = `${JOBS_SCHEMA}.job`;

function add(name, ...ids: string[]) {
  const jobs = ids.map((id) => ({ workspaceId: 'one', id }));
  return db.transaction((tx) => queue.add(tx, name, jobs));
}

test('a job that has run for an hour is not started again beside itself, but one that has run for days is', async ({
  onTestFinished,
}) => {
  const started: string[] = [];
  const work = gate();
  onTestFinished(() => work.open());
  queue.work('eval', LIMITS, async ({ id }) => {
    started.push(id);
    await work.passed;
  });
  await add('eval', '1 hour', '3 days');
  await expect.poll(() => started.length).toBe(2);
  await db.store.query(`update ${JOBS} set started_on = now() - singleton_key::interval where name = 'eval'`);
  await expect.poll(() => started.length).toBeGreaterThan(2);
  const { rows } = await db.store.query(
    `select singleton_key from ${JOBS} where name = 'eval' and retry_count = 0 and state = 'active'`,
  );
  expect(rows).toEqual([{ singleton_key: '1 hour' }]);
});

test("a handoff's message that keeps failing is tried ever less often, so that it outlasts an outage", async () => {
  await add('handoff', 'one');
  await db.store.query(`update ${JOBS} set retry_count = 15 where name = 'handoff'`);
  queue.work('handoff', LIMITS, () => Promise.reject(new Error('Slack is down.')));
  const putOff = `select from ${JOBS} where name = 'handoff' and start_after > now() + interval '1 minute'`;
  await expect.poll(async () => (await db.store.query(putOff)).rows).toHaveLength(1);
});

test('a workspace that is just below its share gets only the rest of it', async ({ onTestFinished }) => {
  const started: string[] = [];
  const work = gate();
  onTestFinished(() => work.open());
  queue.work('crm', { total: 20, perWorkspace: 4 }, async ({ workspaceId }) => {
    started.push(workspaceId);
    await work.passed;
  });
  await add('crm', 'a', 'b', 'c');
  await expect.poll(() => started).toHaveLength(3);
  await add('crm', 'd', 'e', 'f', 'g');
  await db.transaction((tx) => queue.add(tx, 'crm', [{ workspaceId: 'two', id: 'h' }]));
  await expect.poll(() => started).toContain('two');
  expect(started).toEqual(['one', 'one', 'one', 'one', 'two']);
});

import { sql } from 'kysely';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SERVER_URL } from '../support/database.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();

/** A workspace with one person in it, whose first message has been answered. */
async function acquainted() {
  const [desk, phone] = [await foyer.workspace(), newPhone()];
  await desk.ask(phone, 'Hello').then(desk.idle);
  return { desk, phone };
}

test('an ordinary turn makes three trips to the database', async () => {
  const { desk, phone } = await acquainted();
  const query = vi.spyOn(foyer.services.db.store, 'query');
  onTestFinished(() => query.mockRestore());
  await desk.ask(phone, 'More').then(desk.idle);
  const [personId] = await desk.column('select id from people where member_id is null');
  const trips = query.mock.calls.filter(([, values]) => String(values).includes(personId));
  expect(trips.map(([text]) => text.split(' ')[2])).toEqual([
    'store_and_load',
    'commit_and_claim',
    'advance_deliveries',
  ]);
});

describe("a message that finds another process's lease", () => {
  const leaseFor = (desk, time) =>
    desk.rows('update conversations set lease = gen_random_uuid(), leased_until = now() + $1::interval', time);

  test('leaves it alone while it holds', async () => {
    const { desk, phone } = await acquainted();
    await leaseFor(desk, '1 minute');
    const held = await desk.rows('select lease, leased_until from conversations');
    await desk.say(phone, 'More');
    expect(await desk.rows('select lease, leased_until from conversations')).toEqual(held);
    await (await foyer.workspace()).ask(newPhone(), 'Time for a turn to pass');
    expect(desk.model.calls).toHaveLength(1);
  });

  test('takes it over once it has lapsed, and counts the crash', async () => {
    const { desk, phone } = await acquainted();
    await leaseFor(desk, '-1 second');
    const model = await desk.thinkingAbout(phone, 'More');
    expect(await desk.column('select crashes from conversations')).toEqual([1]);
    await desk.replyAfter(model.open);
  });
});

test.runIf(SERVER_URL).each([
  { table: 'recipients', heldUntil: null },
  { table: 'deliveries', heldUntil: '2100-01-01' },
])(
  'a commit does not deadlock with a writer who locks $table before the conversation',
  async ({ table, heldUntil }) => {
    const { desk, phone } = await acquainted();
    await desk.rows('update deliveries set due_at = $1', heldUntil);
    const model = await desk.thinkingAbout(phone, 'More');
    const blockedOrDone = `select from pg_locks where not granted and pid in (
    select pid from pg_locks where database = (select oid from pg_database where datname = current_database()))
    union all (select from turns offset 1)`;

    await foyer.services.db.inWorkspace(desk.id, async (tx) => {
      await sql`select from ${sql.table(table)} for update`.execute(tx);
      model.open();
      await expect.poll(async () => (await desk.rows(blockedOrDone)).length).toBeGreaterThan(0);
      await sql`select from conversations for update nowait`.execute(tx);
    });
    await expect.poll(() => desk.column('select outcome from turns')).toEqual(['answered', 'answered']);
  },
);

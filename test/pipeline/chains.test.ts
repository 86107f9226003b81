import { sql } from 'kysely';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { mergePeople } from '../../src/domain/people/merge.ts';
import { SERVER_URL } from '../support/database.ts';
import { gate, useFoyer } from '../support/foyer.ts';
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

describe('a reply that is claimed with its commit', () => {
  test("is sent once when another of the person's conversations commits with it", async () => {
    const desk = await foyer.workspace({ agents: { rentals: { model: 'main', gatherMs: 0, rollout: 'everyone' } } });
    const phone = newPhone();
    const first = await desk.thinkingAbout(phone, 'One');
    await desk.apply((file) => (file.channels.sales.agent = 'rentals'));
    const second = await desk.thinkingAbout(phone, 'Two');
    for (const model of [first, second]) model.open();
    await desk.idle();
    expect(desk.texts().sort()).toEqual(['You said: One', 'You said: Two']);
  });

  test('does not wait for the answer to an earlier send, which a status has overtaken', async () => {
    const [desk, phone, answer] = [await foyer.workspace(), newPhone(), gate()];
    onTestFinished(answer.open);
    desk.number.script = async (send) => {
      desk.number.script = undefined;
      await desk.post(desk.number.webhook.status(send, 'sent'));
      await desk.say(phone, 'More');
      return answer.passed;
    };
    await desk.say(phone, 'Hello');
    await expect.poll(() => desk.texts(), { timeout: 5000 }).toContain('You said: More');
  });

  test('goes back to its lane if the channel has been paused unheard', async () => {
    const { desk, phone } = await acquainted();
    desk.model.script = async () => {
      await desk.rows('update channels set paused_at = $1', new Date(foyer.clock.now()));
      await desk.rows('update workspaces set revision = revision + 1');
      return undefined;
    };
    await desk.say(phone, 'More');
    await expect.poll(() => desk.column('select state from deliveries order by id')).toEqual(['accepted', 'queued']);
    expect(desk.number.sends).toHaveLength(1);
  });
});

describe.runIf(SERVER_URL)('nothing deadlocks', () => {
  const BLOCKED = `select from pg_locks where not granted and pid in (
    select pid from pg_locks where database = (select oid from pg_database where datname = current_database()))`;

  /** Holds a table's rows until the other writer is blocked or done, and then needs the conversations to be free. */
  async function lockAgainst(desk, table: string, write: () => Promise<unknown>) {
    let writing: Promise<unknown> | undefined;
    let done = false;
    await foyer.services.db.inWorkspace(desk.id, async (tx) => {
      await sql`select from ${sql.table(table)} for update`.execute(tx);
      writing = write().then(() => (done = true));
      await expect.poll(async () => done || (await desk.rows(BLOCKED)).length > 0).toBe(true);
      await sql`select from conversations for update nowait`.execute(tx);
    });
    await writing;
  }

  test.each([
    { table: 'recipients', dueAt: null },
    { table: 'deliveries', dueAt: '2100-01-01' },
  ])('when a commit meets a writer who holds $table', async ({ table, dueAt }) => {
    const { desk, phone } = await acquainted();
    await desk.rows('update deliveries set due_at = $1', dueAt);
    const model = await desk.thinkingAbout(phone, 'More');
    await lockAgainst(desk, table, () => {
      model.open();
      return expect.poll(() => desk.column('select outcome from turns')).toEqual(['answered', 'answered']);
    });
  });

  test('when a merge meets a writer who holds recipients', async () => {
    const { desk } = await acquainted();
    await desk.ask(newPhone(), 'Hello').then(desk.idle);
    const people = await desk.rows('select person_id as id from conversations');
    await lockAgainst(desk, 'recipients', () =>
      foyer.services.db.inWorkspace(desk.id, (tx) => mergePeople(tx, people)),
    );
    expect(await desk.column('select id from conversations')).toHaveLength(1);
  });
});

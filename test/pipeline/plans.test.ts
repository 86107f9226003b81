import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { loadTurn } from '../../src/domain/conversations/turns.ts';
import { advanceDelivery, claimDelivery } from '../../src/domain/deliveries/deliveries.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();

function rowsRead(workspaceId: string, work) {
  const soFar = sql<{ rows: number }>`
    select sum(seq_tup_read + idx_tup_fetch)::integer as rows from pg_stat_xact_user_tables where schemaname = 'foyer'`;
  return foyer.services.db.inWorkspace(workspaceId, async (tx) => {
    const before = (await soFar.execute(tx)).rows[0]!.rows;
    await work(tx);
    return (await soFar.execute(tx)).rows[0]!.rows - before;
  });
}

test("steps that were planned on empty tables read nobody else's rows once those have filled", async () => {
  const desk = await foyer.workspace();
  await desk.ask(newPhone(), 'Hello').then(desk.idle);
  const [delivery] = await desk.rows(
    'select id as delivery_id, conversation_id, channel_id, person_id from deliveries',
  );
  await desk.rows(`
    with others as (insert into people (name) select 'Other' from generate_series(1, 40) returning id),
    filed as (
      insert into leads (person_id, temperature, language, created_at, updated_at)
      select id, 'cold', 'en', now(), now() from others)
    insert into deliveries (id, person_id, channel_id, kind, part, due_at, created_at)
    select id, id, gen_random_uuid(), 'notice', '{}', now() + interval '1 day', now() from others`);

  const item = { workspaceId: desk.id, ...delivery };
  const read = await rowsRead(desk.id, async (tx) => {
    await loadTurn(tx, [item]);
    await advanceDelivery(tx, [{ ...item, externalId: 'sent', state: 'read', holdFileUntil: 0 }]);
  });
  expect(read).toBeGreaterThan(0);
  expect(read).toBeLessThan(30);

  const now = Date.parse('2100-01-01');
  await desk.rows("update deliveries set state = 'queued', due_at = $1 where id = $2", new Date(now), item.deliveryId);
  const claim = { ...item, now, leaseUntil: now, doubtUntil: 0, everyMs: 0, burst: 0 };
  expect(await rowsRead(desk.id, (tx) => claimDelivery(tx, [claim]))).toBeLessThan(30);
});

test('a turn reads no more of a long conversation than it needs', async () => {
  const desk = await foyer.workspace();
  await desk.ask(newPhone(), 'Hello').then(desk.idle);
  const [{ conversationId }] = await desk.rows('select id as conversation_id from conversations');
  await desk.rows(`
    insert into messages (id, conversation_id, channel_id, author, text, terms, at, received_at)
    select gen_random_uuid(), conversation_id, channel_id, author, text, terms, at - n * interval '1 hour', received_at
    from messages, generate_series(1, 200) n`);

  expect(await rowsRead(desk.id, (tx) => loadTurn(tx, [{ workspaceId: desk.id, conversationId }]))).toBeLessThan(60);
});

import { expect, test } from 'vitest';
import { passesSieve } from '../../src/domain/inbox/sieves.ts';
import { tidy } from '../../src/pipeline/sweep.ts';
import { DAY } from '../../src/platform/clock.ts';
import { useFoyer } from '../support/foyer.ts';
import { allPages, namesFor, openInbox } from '../support/inbox.ts';

const foyer = useFoyer();

test('a sieve hides no word: not those it was made from, nor those written or edited in since', async () => {
  const { desk, owner, customer } = await openInbox(foyer);
  desk.model.script = () => 'Noted.';
  const found = (words: string) => namesFor(owner, { words });
  async function goQuiet() {
    await tidy({ ...foyer.services, clock: { now: () => foyer.clock.now() + DAY } });
    expect(await desk.column('select sieved_count = message_count from conversations')).toEqual([true, true]);
  }
  const dana = await customer('Dana', 'Are you renting villas in Jumeirah?');
  await customer('Ahmed', 'أبحث عن الشقق في المارينا');

  await goQuiet();
  expect(await Promise.all(['rent villa', 'مارينا', 'garden'].map(found))).toEqual([['Dana'], ['Ahmed'], []]);

  await desk.say(dana.phone, 'With a garden', { id: 'wamid.garden' }).then(desk.idle);
  expect(await found('garden')).toEqual(['Dana']);

  await goQuiet();
  const message = { type: 'text', text: { body: 'With a pool' } };
  await desk.send(dana.phone, { type: 'edit', edit: { original_message_id: 'wamid.garden', message } });
  expect(await Promise.all(['pool', 'garden'].map(found))).toEqual([['Dana'], []]);
});

test('a search reads on past many conversations that have its words only in separate messages', async () => {
  const { desk, owner } = await openInbox(foyer);
  await desk.rows("insert into people (name) select 'Person ' || n from generate_series(1, 450) n");
  await desk.rows(`insert into conversations (person_id, agent_id, mode, message_count, active_at)
    select p.id, a.id, 'customer', 2, now() - substr(name, 8)::integer * interval '1 day' from people p, agents a`);
  await desk.rows(`insert into messages (id, conversation_id, channel_id, author, text, terms, at, received_at)
    select gen_random_uuid(), c.id, c.id, 'person', '', array[term, case name when 'Person 450' then 'villa' else name end], now(), now()
    from conversations c join people p on p.id = person_id, unnest('{villa,pool}'::text[]) term`);
  await tidy(foyer.services);
  expect(await namesFor(owner, { words: 'villa pool' })).toEqual(['Person 450']);

  const passing = (typed: string) =>
    foyer.services.db.inWorkspace(desk.id, (tx) =>
      tx.selectFrom('conversations as c').select('c.id').where(passesSieve(typed)).execute(),
    );
  expect(await passing('villa pool')).toHaveLength(450);
  expect((await passing('zeppelin')).length).toBeLessThan(20);
});

test('a name that very many people have finds them all, and nobody else', async () => {
  const { desk, owner } = await openInbox(foyer);
  await desk.rows(
    "insert into people (name) select case when n % 12 = 0 then 'Dana' else 'José' end from generate_series(1, 1200) n",
  );
  await desk.rows(`insert into conversations (person_id, agent_id, mode)
    select p.id, a.id, 'customer' from people p, agents a`);
  const found = await allPages(owner, '/conversations?person=jose&limit=200');
  expect(found.map(({ name }) => name)).toEqual(Array(1100).fill('José'));
});

// How long the inbox's requests take with a million messages. Run with `npx tsx bench/inbox.ts [messages]`.
// It uses the embedded database, or the PostgreSQL that TEST_DATABASE_URL names.
import { CompiledQuery } from 'kysely';
import { readSettings } from '../src/cli/settings.ts';
import { WorkspaceFile } from '../src/contract/workspace-file.ts';
import { countConversations, getConversation, listConversations } from '../src/domain/inbox/conversations.ts';
import { readThread } from '../src/domain/inbox/thread.ts';
import { openConversation } from '../src/domain/inbox/visibility.ts';
import { listMembers, type Member } from '../src/domain/members/members.ts';
import { applyWorkspaceFile } from '../src/domain/workspaces/apply.ts';
import { systemClock } from '../src/platform/clock.ts';
import type { Tx } from '../src/platform/database/database.ts';
import { createLog } from '../src/platform/log.ts';
import { openPlatform } from '../src/platform/platform.ts';
import { freshDatabase } from '../test/support/database.ts';

const MESSAGES = Number(process.argv[2] ?? 1_000_000);
const EACH = 20;
const LONGEST = 10_000;

const FILL = [
  `insert into people (name) select (array['Dana Novak', 'أحمد منصور', 'José Ruiz'])[1 + n % 3] || ' ' || n
    from generate_series(1, ${MESSAGES / EACH}) n`,
  `insert into identities (kind, value, person_id) select 'phone', '+' || 971500000000 + row_number() over (), id from people`,
  `insert into recipients (person_id, channel_id, address, address_at, heard_at)
    select p.id, c.id, '{}', now(), now() from people p, channels c where c.key = 'sales'`,
  `insert into conversations (person_id, agent_id, mode, heard_at, active_at, attention)
    select p.id, a.id, 'customer', now(), now() - random() * interval '1 year', case when random() < 0.001 then 'loop' end
    from people p, agents a`,
  `insert into messages (id, conversation_id, channel_id, author, text, terms, at, received_at)
    select gen_random_uuid(), c.id, ch.id, 'person', repeat('Is the villa still free? ', 4),
      array['villa', 'still', 'free', 'marina', 'word' || (random() * 1000)::int], c.active_at - n * interval '1 minute', now()
    from channels ch, (select *, row_number() over (order by active_at desc) as place from conversations) c,
      generate_series(1, case when place = 1 then ${LONGEST} else ${EACH} end) n
    where ch.key = 'sales' order by c.active_at - n * interval '1 minute'`,
];

const database = await freshDatabase();
const settings = readSettings({ FOYER_DATA: database.dataDir, DATABASE_URL: database.databaseUrl });
const platform = await openPlatform(settings, systemClock, createLog('error'));
const { db, vault } = platform;
const file = WorkspaceFile.parse({
  slug: 'bench',
  members: [{ email: 'ana@example.com', role: 'staff' }],
  agents: { desk: {} },
  channels: { sales: { kind: 'whatsapp', agent: 'desk' }, unused: { kind: 'whatsapp', agent: 'desk' } },
});
const { workspaceId } = await db.transaction((tx) => applyWorkspaceFile(tx, vault, 'command line', file));
const run = <Result>(work: (tx: Tx) => Promise<Result>) => db.inWorkspace(workspaceId, work);
for (const statement of FILL) await run((tx) => tx.executeQuery(CompiledQuery.raw(statement)));
// Only the tables' owner may, and the connection goes no further than this.
const connection = await db.store.connect();
await connection.query(`do $$ declare was text := current_user; begin
  reset role; analyze people, identities, recipients, conversations, messages; execute format('set role %I', was); end $$`);
connection.release();

const [viewer] = (await run(listMembers)) as [Member];
const list = (wanted: object) => () => listConversations(run, { viewer, filter: 'all', limit: 51, ...wanted });
const longest = String((await list({})())[0]?.id);
const CASES: Record<string, () => Promise<unknown>> = {
  'all conversations': list({}),
  'needs attention': list({ filter: 'attention' }),
  mine: list({ filter: 'mine' }),
  'an unused channel': list({ channel: 'unused' }),
  counts: () => run((tx) => countConversations(tx, viewer)),
  'the longest conversation': () => run((tx) => getConversation(tx, viewer, longest)),
  'its thread': () => run(async (tx) => readThread(tx, await openConversation(tx, viewer, longest), 51)),
  'search: a common word': list({ words: 'villas' }),
  'search: a word in one message of 1,000': list({ words: 'word7' }),
  'search: a phone': list({ person: '050 000 1234' }),
  'search: a rare name': list({ person: 'احمد 40000' }),
  'search: nothing found': list({ words: 'zeppelin' }),
};
for (const [name, work] of Object.entries(CASES)) {
  const times: number[] = [];
  for (let round = 0; round < 3; round++) {
    const started = performance.now();
    await work();
    times.push(performance.now() - started);
  }
  console.log(
    `${name.padEnd(42)}${times
      .sort((a, b) => a - b)[1]
      ?.toFixed(0)
      .padStart(6)} ms`,
  );
}
await platform.close();
await database.remove();

import { WorkspaceFile } from '../../src/contract/workspace-file.ts';
import { createAccount } from '../../src/domain/accounts/accounts.ts';
import { hashPassword } from '../../src/domain/accounts/sessions.ts';
import { listMembers } from '../../src/domain/members/members.ts';
import { joinAccount } from '../../src/domain/members/memberships.ts';
import { applyWorkspaceFile } from '../../src/domain/workspaces/apply.ts';
import { tidy } from '../../src/pipeline/sweep.ts';
import { openStore } from '../../src/platform/database/database.ts';
import { createLog } from '../../src/platform/log.ts';
import { PASSWORD } from '../../test/support/api.ts';
import { type Bench, type Installation, OWNER, type Server } from './bench.ts';
import { shown } from './table.ts';

export const SIZES = [100_000, 1_000_000];
export const columnOf = (messages: number) => `${shown(messages)} messages`;
/** The most recently active customer, whose conversation holds a hundredth of all messages. */
export const TALKATIVE = '971500000001';
const EACH = 20;

/** A year of customers, a fifth of them leads, with all the rows that their messages would have left behind. */
const fill = (messages: number) => [
  `create temp table customers as
    select n, gen_random_uuid() as person_id, gen_random_uuid() as conversation_id,
      (select id from channels where key = 'sales') as channel_id, (select id from agents) as agent_id,
      case when n = 1 then ${messages / 100} else ${EACH} end as messages,
      now() - n * interval '1 year' / ${messages / EACH} as at
    from generate_series(${(messages * 0.99) / EACH + 1}, 1, -1) n`,
  `insert into people (id, name)
    select person_id, (array['Dana Novak', 'أحمد منصور', 'José Ruiz'])[1 + n % 3] || ' ' || n from customers`,
  `insert into identities (kind, value, person_id) select 'phone', '+' || 971500000000 + n, person_id from customers`,
  `insert into recipients (person_id, channel_id, address, address_at, heard_at)
    select person_id, channel_id, '{}', at, at from customers`,
  `insert into conversations (id, person_id, agent_id, mode, message_count, heard_at, active_at, created_at, attention)
    select conversation_id, person_id, agent_id, 'customer', messages, at, at, at, case when n % 1000 = 0 then 'loop' end
    from customers`,
  `insert into leads (person_id, conversation_id, name, temperature, language, created_at, updated_at)
    select person_id, conversation_id, 'Lead ' || n, (array['hot', 'warm', 'cold'])[1 + n % 3], 'en', at, at
    from customers where n % 5 = 0`,
  // IDs rise with time, as Foyer's do.
  `create temp table said as
    select (lpad(to_hex(row_number() over ()), 12, '0') || '70008000000000000000')::uuid as id,
      person_id, conversation_id, channel_id, agent_id, k % 2 = 1 as reply, at - k * interval '1 minute' as at
    from customers, generate_series(messages, 1, -1) k`,
  `insert into turns (id, conversation_id, agent_id, channel_id, mode, version, outcome, input_tokens, output_tokens, cost,
      ms, prompt_hash, trace, at)
    select id, conversation_id, agent_id, channel_id, 'customer', 1, 'answered', 100, 20, 0.002, 500 * exp(4 * random()),
      '', '{}', at
    from said where reply`,
  `insert into tallies (day, measure, kind, amount)
    select (at at time zone 'UTC')::date, measure, kind, sum(amount) from untallied group by 1, 2, 3`,
  'truncate untallied',
  // The rest needs no trigger, and checking its references would double the time.
  'set session_replication_role = replica',
  `insert into messages (id, conversation_id, channel_id, author, text, terms, at, received_at)
    select id, conversation_id, channel_id, case when reply then 'agent' else 'person' end, repeat('Is the villa still free? ', 4),
      array['villa', 'still', 'free', 'marina', 'word' || (random() * 1000)::int], at, at
    from said`,
  `insert into receipts (channel_id, external_id, message_id, received_at)
    select channel_id, 'wamid.' || md5(id::text), id, at from said where not reply and at > now() - interval '30 days'`,
  `insert into deliveries (id, person_id, channel_id, conversation_id, message_id, kind, part, state, external_id, created_at)
    select id, person_id, channel_id, conversation_id, id, 'reply', '{"kind": "text", "text": "Gladly."}', 'read', 'wamid.' || id, at
    from said where reply`,
  'reset session_replication_role; drop table customers, said',
  'analyze',
];

async function asOwner({ settings }: Installation, statements: string[]) {
  const database = await openStore(settings, createLog('error'));
  const connection = await database.connect();
  for (const statement of ['set search_path = foyer; set jit = off', ...statements]) await connection.query(statement);
  connection.release();
  await database.close();
}

async function store(bench: Bench, messages: number) {
  const installation = await bench.install();
  const hash = await hashPassword(PASSWORD);
  const workspaceId = await installation.inside(({ db, vault }) =>
    db.transaction(async (shared) => {
      const applied = await applyWorkspaceFile(shared, vault, 'command line', WorkspaceFile.parse(installation.file));
      const tx = await shared.enter(applied.workspaceId);
      const account = await createAccount(tx, { email: OWNER, name: 'Ana', ownsServer: true }, hash);
      await joinAccount(tx, (await listMembers(tx))[0]!.id, account);
      return applied.workspaceId;
    }),
  );

  await asOwner(installation, [`set foyer.workspace = '${workspaceId}'`, 'select setseed(0)', ...fill(messages)]);
  // A server that had stored all this would have done its housekeeping too.
  await installation.inside(tidy);
  await asOwner(installation, ['vacuum full conversations', 'vacuum analyze', 'checkpoint']);
  return { ...installation, workspaceId };
}

/** An installation with so many messages, made once for all sections. */
export async function history(bench: Bench, messages: number) {
  if (!bench.histories.has(messages)) bench.histories.set(messages, await store(bench, messages));
  return bench.histories.get(messages) as Installation & { workspaceId: string };
}

export async function atEachSize(bench: Bench, measure: (server: Server, messages: number) => Promise<void>) {
  for (const messages of SIZES) {
    const server = await (await history(bench, messages)).serve();
    await measure(server, messages);
    await server.stop();
  }
}

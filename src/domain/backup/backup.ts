import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { listTables, quoted } from '../../platform/database/catalogue.ts';
import type { Connection, Store } from '../../platform/database/store.ts';
import { type Batch, END, FORMAT, type Header, KEY_NOTICE } from './format.ts';

const MOST_ROWS = 2000;
const BATCH_CHARACTERS = 4_000_000;

/** Writes every table as it was at one moment. Jobs are left out: they only wake workers, and rows are the truth. */
export async function writeBackup(store: Store, now: number, destination: Writable): Promise<void> {
  const connection = await store.connect();
  const line = (value: Header | Batch | typeof END) => `${JSON.stringify(value)}\n`;
  const column = async (text: string) => (await connection.query(text)).rows.map(({ value }) => String(value));

  async function* lines(): AsyncGenerator<string> {
    const [keyFingerprint = ''] = await column('select fingerprint as value from secret_key');
    const migrations = await column('select name as value from migrations order by name');
    yield line({
      foyerBackup: FORMAT,
      notice: KEY_NOTICE,
      madeAt: new Date(now).toISOString(),
      migrations,
      keyFingerprint,
    });

    const workspaceIds = await column("select workspace_id as value from directory where kind = 'slug'");
    for (const { name: table, isolated } of await listTables(connection)) {
      for (const workspaceId of isolated ? workspaceIds : [null]) {
        await enter(connection, workspaceId);
        for await (const rows of readRows(connection, table)) yield line({ table, workspaceId, rows });
      }
    }
    yield line(END);
  }

  const source = lines();
  try {
    await connection.query("begin isolation level repeatable read, read only; set local datestyle = 'ISO'");
    // It locks no row, so it may wait for a slow destination.
    await connection.query('set local idle_in_transaction_session_timeout = 0');
    await pipeline(source, createGzip({ level: 1 }), destination);
  } finally {
    // When the destination fails, a query may still be under way.
    await source.return(undefined);
    await connection.query('rollback').finally(connection.release);
  }
}

export async function enter(connection: Connection, workspaceId: string | null): Promise<void> {
  await connection.query("select set_config('foyer.workspace', $1, true)", [workspaceId ?? '']);
}

/** Batches start small and are sized by the longest row so far, as one row may hold a whole video. */
async function* readRows(connection: Connection, table: string): AsyncGenerator<string[]> {
  await connection.query(`declare backup no scroll cursor for select (t.*)::text as row from ${quoted(table)} t`);
  let longest = 1;
  for (let wanted = 1; ; wanted = Math.min(wanted * 4, MOST_ROWS, Math.ceil(BATCH_CHARACTERS / longest))) {
    const rows = (await connection.query(`fetch ${wanted} from backup`)).rows.map(({ row }) => row as string);
    if (rows.length > 0) yield rows;
    if (rows.length < wanted) break;
    longest = Math.max(longest, ...rows.map((row) => row.length));
  }
  await connection.query('close backup');
}

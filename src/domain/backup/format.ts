import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { unreadable } from '../../platform/files.ts';

// A backup is lines of JSON in gzip: a header, batches of rows, and an end mark.

export const FORMAT = 1;
export const END = 'end';
export const KEY_NOTICE = 'The secret key is not in this backup, which cannot be restored without it.';

const Stamp = z.object({ foyerBackup: z.int() });
const Header = Stamp.extend({
  notice: z.string(),
  madeAt: z.string(),
  migrations: z.array(z.string()),
  keyFingerprint: z.string(),
});
export type Header = z.infer<typeof Header>;

/** Each row is in PostgreSQL's own text form, which keeps every type exactly. */
const Batch = z.object({ table: z.string(), workspaceId: z.uuid().nullable(), rows: z.array(z.string()) });
export type Batch = z.infer<typeof Batch>;

export interface Backup {
  header: Header;
  /** It throws unless the file is whole, which is known only at its end. */
  batches: AsyncIterable<Batch>;
}

export async function openBackup(path: string): Promise<Backup> {
  const lines = linesOf(path);
  const { value: first } = await lines.next();
  if ((Stamp.safeParse(first).data?.foyerBackup ?? 0) > FORMAT) throw madeByNewer();
  const { data: header } = Header.safeParse(first);
  if (!header) throw new Refusal(`${path} is not a Foyer backup.`);

  async function* batches(): AsyncGenerator<Batch> {
    let ended = false;
    for await (const line of lines) {
      const { data: batch } = Batch.safeParse(line);
      if (ended || !(batch || line === END)) throw new Refusal(`${path} is damaged.`);
      if (batch) yield batch;
      else ended = true;
    }
    if (!ended) throw cutShort(path);
  }
  return { header, batches: batches() };
}

export const madeByNewer = () => new Refusal('This backup was made by a newer Foyer. Upgrade Foyer to restore it.');

const cutShort = (path: string) => new Refusal(`${path} is cut short: its end is missing. Copy or make it again.`);

/** Not with readline, which reads a thousand lines ahead: one line here can hold megabytes. */
async function* linesOf(path: string): AsyncGenerator<unknown> {
  let rest = '';
  try {
    for await (const text of pipeline(createReadStream(path), createGunzip(), () => {}).setEncoding('utf8')) {
      const lines = (text as string).split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() as string;
      for (const line of lines) yield JSON.parse(line);
    }
  } catch (error) {
    const fault = error as NodeJS.ErrnoException;
    if (fault.syscall) throw unreadable(path, fault);
    throw fault.code === 'Z_BUF_ERROR' ? cutShort(path) : new Refusal(`${path} is damaged, or is not a Foyer backup.`);
  }
}

/** Reads a whole backup, and so proves it whole. */
export async function countRows({ batches }: Backup): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  for await (const { table, rows } of batches) counts.set(table, (counts.get(table) ?? 0) + rows.length);
  return counts;
}

import { createHash } from 'node:crypto';
import type { Tx } from '../../platform/database/database.ts';

/** Stores a request's stable prefix for as long as its workspace lasts. Gives the hash by which turns refer to it. */
export async function keepPrompt(tx: Tx, text: string): Promise<string> {
  const hash = createHash('sha256').update(text).digest('hex');
  await tx
    .insertInto('prompts')
    .values({ hash, text })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return hash;
}

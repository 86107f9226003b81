import type { Generated, Kysely } from 'kysely';
import type { Account } from '../../contract/api/accounts.ts';
import type { SharedTx } from '../../platform/database/database.ts';
import type { Tables } from '../../platform/database/tables.ts';
import { Refusal } from '../../platform/errors.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    accounts: { id: Generated<string>; email: string; name: string; ownsServer: boolean };
    credentials: { userId: string; providerId: 'credential'; accountId: string; password: string };
    sessions: { id: string; userId: string };
  }
}

const COLUMNS = ['id', 'email', 'name', 'ownsServer'] as const;

export function findAccount(on: Kysely<Tables>, by: Partial<Account>): Promise<Account | undefined> {
  return on
    .selectFrom('accounts')
    .select(COLUMNS)
    .where((account) => account.and(by))
    .executeTakeFirst();
}

export function getAccount(on: Kysely<Tables>, id: string): Promise<Account> {
  return on.selectFrom('accounts').select(COLUMNS).where('id', '=', id).executeTakeFirstOrThrow();
}

/** Written here and not by better-auth, so that it commits together with the use of the link that allows it. */
export async function createAccount(tx: SharedTx, fields: Omit<Account, 'id'>, passwordHash: string): Promise<Account> {
  const account = await tx
    .insertInto('accounts')
    .values(fields)
    .onConflict((conflict) => conflict.doNothing())
    .returning(COLUMNS)
    .executeTakeFirst();
  if (!account) {
    throw new Refusal(
      `There is already an account for ${fields.email}. Sign in to it, or use another email.`,
      'conflict',
    );
  }
  await tx
    .insertInto('credentials')
    .values({ userId: account.id, providerId: 'credential', accountId: account.id, password: passwordHash })
    .execute();
  return account;
}

/** Ends every session that the old password began. */
export async function replacePassword(tx: SharedTx, accountId: string, passwordHash: string): Promise<void> {
  await tx.updateTable('credentials').set({ password: passwordHash }).where('userId', '=', accountId).execute();
  await tx.deleteFrom('sessions').where('userId', '=', accountId).execute();
}

import { randomInt } from 'node:crypto';
import { MINUTE } from '../../platform/clock.ts';
import type { Tx } from '../../platform/database/database.ts';
import { hashToken } from '../../platform/vault.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    linkCodes: { memberId: string; hash: string; expiresAt: Date };
  }
}

const LIFE_MS = 10 * MINUTE;
/** No letters or digits that are mistaken for each other. */
const ALPHABET = 'ABCDEFGHJKMNPQRSTUVWXYZ23456789';
const CODE = /\bFOYER-[A-Z\d]{4}-[A-Z\d]{4}\b/i;

export const linkCodeIn = (text: string): string | undefined => CODE.exec(text)?.[0].toUpperCase();

/** It replaces the member's earlier code. */
export async function issueLinkCode(tx: Tx, memberId: string, now: number): Promise<{ code: string; expiresAt: Date }> {
  const group = () => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
  const code = `FOYER-${group()}-${group()}`;
  const row = { hash: hashToken(code), expiresAt: new Date(now + LIFE_MS) };
  await tx
    .insertInto('linkCodes')
    .values({ memberId, ...row })
    .onConflict((conflict) => conflict.column('memberId').doUpdateSet(row))
    .execute();
  return { code, expiresAt: row.expiresAt };
}

/** Uses the code up, and gives the ID of its member if it was still good. */
export async function spendLinkCode(tx: Tx, code: string, now: number): Promise<string | undefined> {
  const spent = await tx.deleteFrom('linkCodes').where('hash', '=', hashToken(code)).returningAll().executeTakeFirst();
  return spent && spent.expiresAt.getTime() > now ? spent.memberId : undefined;
}

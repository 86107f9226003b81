import type { Generated, Kysely, Selectable } from 'kysely';
import { DAY, HOUR } from '../../platform/clock.ts';
import type { SharedTx } from '../../platform/database/database.ts';
import type { Tables } from '../../platform/database/tables.ts';
import { Refusal } from '../../platform/errors.ts';
import { hashToken, newToken } from '../../platform/vault.ts';

type Purpose =
  | { kind: 'owner' }
  | { kind: 'invitation'; invitedTo: string; memberId: string; madeBy?: string; fromCommandLine?: boolean }
  | { kind: 'reset'; accountId: string };

declare module '../../platform/database/tables.ts' {
  interface Tables {
    links: {
      hash: string;
      kind: Purpose['kind'];
      invitedTo: string | null;
      memberId: string | null;
      madeBy: string | null;
      fromCommandLine: Generated<boolean>;
      accountId: string | null;
      expiresAt: Date;
    };
  }
}

export interface Link {
  token: string;
  expiresAt: Date;
}

const LIFETIME = { owner: 7 * DAY, invitation: 7 * DAY, reset: HOUR };

/** A browser never sends what follows the #, so the token reaches no proxy's log. */
export const addressOf = ({ token, expiresAt }: Link, publicUrl: string) => ({
  url: `${publicUrl}/join#${token}`,
  expiresAt,
});

/** It replaces any earlier link for the same purpose. Only its hash is kept. */
export async function issueLink(tx: SharedTx, purpose: Purpose, now: number): Promise<Link> {
  const link = { token: newToken(), expiresAt: new Date(now + LIFETIME[purpose.kind]) };
  await tx
    .deleteFrom('links')
    .where((row) => row.and({ ...purpose, madeBy: undefined, fromCommandLine: undefined }))
    .execute();
  await tx
    .insertInto('links')
    .values({ ...purpose, hash: hashToken(link.token), expiresAt: link.expiresAt })
    .execute();
  return link;
}

export async function readLink(on: Kysely<Tables>, token: string, now: number): Promise<Purpose> {
  const link = on.selectFrom('links').selectAll().where('hash', '=', hashToken(token));
  return purposeOf(await link.executeTakeFirst(), now);
}

/** Of two transactions that spend one link, the second is refused. */
export async function spendLink(tx: SharedTx, token: string, now: number): Promise<Purpose> {
  const link = tx.deleteFrom('links').where('hash', '=', hashToken(token)).returningAll();
  return purposeOf(await link.executeTakeFirst(), now);
}

/** Whoever made a link may have kept it, so it must not outlast their role, nor come to grant another. */
export async function withdrawInvitations(tx: SharedTx, memberId: string): Promise<void> {
  await tx
    .deleteFrom('links')
    .where((row) => row.or({ memberId, madeBy: memberId }))
    .execute();
}

function purposeOf(link: Selectable<Tables['links']> | undefined, now: number): Purpose {
  if (link && link.expiresAt.getTime() > now) return link as Purpose;
  throw new Refusal('This link has been used, has expired, or was replaced by a newer one.', 'not-found');
}

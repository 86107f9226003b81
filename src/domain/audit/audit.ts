import type { Generated } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';
import { type Json, toJson } from '../../platform/database/tables.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    auditLog: {
      id: Generated<number>;
      at: Generated<Date>;
      actor: string;
      action: string;
      subject: string;
      matterId: string | null;
      detail: Json<Record<string, unknown>>;
    };
  }
}

/** Who acted, as the log names them: a member's email, "command line" or "agent". */
export type Actor = string;

export const COMMAND_LINE: Actor = 'command line';

/**
 * `action` is a noun and a past verb, such as `channel.changed`. The detail holds no secret and no message.
 * An entry with a matter shows only to that matter's members.
 */
export async function audit(
  tx: Tx,
  actor: Actor,
  action: string,
  subject: string,
  detail = {},
  matterId: string | null = null,
): Promise<void> {
  await tx
    .insertInto('auditLog')
    .values({ actor, action, subject, matterId, detail: toJson(detail) })
    .execute();
}

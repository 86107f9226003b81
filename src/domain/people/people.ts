import type { ColumnType, Generated } from 'kysely';
import type { Address, Identity } from '../../connectors/channel.ts';
import type { Tx } from '../../platform/database/database.ts';
import { bulkStep } from '../../platform/database/step.ts';
import type { Json } from '../../platform/database/tables.ts';
import type { Visitor } from './recipients.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    people: {
      id: Generated<string>;
      name: string | null;
      memberId: string | null;
      optedOutAt: Date | null;
      createdAt: Generated<Date>;
    };
    identities: Identity & { personId: string };
    recipients: {
      personId: string;
      channelId: string;
      address: Json<Address> | null;
      visitor: ColumnType<Visitor, never, string>;
      addressAt: Date;
      heardAt: Date;
      bookedUntil: Date | null;
      placeholder: string | null;
    };
  }
}

export interface Person {
  id: string;
  memberId: string | null;
}

/** Usually one person, once for each identity. Several mean that one human was known twice. */
export const identify = bulkStep<
  { workspaceId: string; identities: Identity[]; name?: string; channelId: string },
  [Person, ...Person[]]
>('identify', 'sender');

export function holdersOf(tx: Tx, identities: Identity[]): Promise<Person[]> {
  return tx
    .selectFrom('identities')
    .innerJoin('people', 'id', 'personId')
    .select(['id', 'memberId'])
    .where((row) => row.or(identities.map(({ kind, value }) => row.and({ kind, value }))))
    .execute();
}

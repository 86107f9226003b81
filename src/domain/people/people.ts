import type { Generated } from 'kysely';
import type { Address, Identity } from '../../connectors/channel.ts';
import { step } from '../../platform/database/step.ts';
import type { Json } from '../../platform/database/tables.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    people: { id: Generated<string>; name: string | null; memberId: string | null; createdAt: Generated<Date> };
    identities: Identity & { personId: string };
    recipients: {
      personId: string;
      channelId: string;
      address: Json<Address>;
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
export const identify = step<{ workspaceId: string; identities: Identity[]; name?: string }, [Person, ...Person[]]>(
  'identify',
);

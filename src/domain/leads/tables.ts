import type { ColumnType, Generated, GeneratedAlways, Selectable } from 'kysely';
import { DETAIL_LABELS, type Temperature } from '../../contract/lead.ts';
import type { Referral } from '../../contract/message.ts';
import type { Json, Tables } from '../../platform/database/tables.ts';

type OptionalJson<Value> = ColumnType<Value | null, string | null | undefined, string | null>;

export type Details = Partial<Record<keyof typeof DETAIL_LABELS, string>>;
export const DETAILS = Object.keys(DETAIL_LABELS) as (keyof Details)[];

export interface CrmLink {
  /** Tells one CRM from another, so that an ID is never used with the wrong one. */
  account: string;
  id: string;
  /** The temperature that the record was last given. Absent until a sync with it has finished. */
  temperature?: Temperature;
}

/** What a record that may have been created would be found by. */
interface CrmDoubt {
  at: number;
  name: string;
  phones: string[];
}

declare module '../../platform/database/tables.ts' {
  interface Tables {
    leads: Record<keyof Details, string | null> & {
      id: Generated<string>;
      personId: string;
      conversationId: string | null;
      consultantId: string | null;
      profileName: string | null;
      whatsAppPhone: string | null;
      knownAs: GeneratedAlways<string | null>;
      phone: GeneratedAlways<string | null>;
      temperature: Temperature;
      language: string;
      foldedText: GeneratedAlways<string>;
      referral: OptionalJson<Referral>;
      nudgedAt: Date | null;
      crmLink: OptionalJson<CrmLink>;
      crmDoubt: OptionalJson<CrmDoubt>;
      crmFailure: string | null;
      syncedAt: Date | null;
      tries: Generated<number>;
      dueAt: Date | null;
      wokenAt: Date | null;
      createdAt: Date;
      updatedAt: Date;
    };
    leadNotes: {
      id: string;
      leadId: string;
      temperature: Temperature;
      reason: string | null;
      text: string | null;
      learned: Json<Details>;
      synced: Generated<boolean>;
      at: Date;
    };
  }
}

export type LeadRow = Selectable<Tables['leads']>;
export type NoteRow = Selectable<Tables['leadNotes']>;

import type { Finding } from '../../contract/channel.ts';
import type { Temperature } from '../../contract/lead.ts';

export interface CrmNote {
  /** One line, which starts with the temperature: "[HOT] …". */
  text: string;
  /** Ends the note in the CRM, so that it is written only once. */
  signature: string;
  at: Date;
  /** It is not known to have reached the record. */
  isNew: boolean;
}

export interface CrmLead {
  id: string;
  name: string;
  /** In E.164, the surest first. */
  phones: string[];
  email?: string;
  /** The CRM's ID of its consultant. */
  ownerId?: string;
  temperature: Temperature;
  /** The record has not been given this temperature yet. */
  isRegraded: boolean;
  /** Oldest first. */
  notes: CrmNote[];
  /** Every name and address that Foyer may have written. Any other value is the team's. */
  written: string[];
}

export interface CrmUser {
  id: string;
  name: string;
  email?: string;
}

/** Every member throws a `CrmError`, and may be called again after one. */
export interface Crm {
  /** The ID of the record that the CRM already has of this person. */
  find(lead: CrmLead): Promise<string | undefined>;
  create(lead: CrmLead): Promise<string>;
  /** Adds what the record lacks, and says who owns it. Gives nothing if the record is gone. */
  update(id: string, lead: CrmLead): Promise<{ ownerId?: string } | undefined>;
  users(): Promise<CrmUser[]>;
  /** Writes nothing. */
  check(): Promise<Finding[]>;
}

export class CrmError extends Error {
  /** `refused` needs a person and `busy` needs time. Only after `unknown` may the CRM have done what was asked. */
  readonly kind: 'refused' | 'busy' | 'unknown';
  readonly retryAfterMs: number | undefined;

  constructor(kind: CrmError['kind'], message: string, retryAfterMs?: number) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}

/** The values that are news to a record, and that replace nothing which the team typed. */
export function fillable(
  record: Record<string, unknown>,
  values: Record<string, string | undefined>,
  { written }: CrmLead,
): Record<string, string | undefined> {
  const isFree = (held: unknown) => !held || written.includes(String(held));
  const news = Object.entries(values).filter(([field, value]) => value && value !== record[field]);
  return Object.fromEntries(news.filter(([field]) => isFree(record[field])));
}

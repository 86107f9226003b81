import type { Generated } from 'kysely';
import type { Address, SendFailure } from '../../connectors/channel.ts';
import type { DeliveryState, Mode } from '../../contract/conversation.ts';
import type { Part } from '../../contract/message.ts';
import { bulkStep } from '../../platform/database/step.ts';
import type { Json } from '../../platform/database/tables.ts';

export type DeliveryKind = 'reply' | 'teaser' | 'nudge' | 'notice' | 'staff';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    deliveries: {
      id: string;
      personId: string;
      channelId: string;
      conversationId: string | null;
      messageId: string | null;
      kind: DeliveryKind;
      part: Json<Part>;
      state: Generated<DeliveryState>;
      dueAt: Date | null;
      tries: Generated<number>;
      doubts: Generated<number>;
      externalId: string | null;
      failedIds: Generated<string[]>;
      failure: Json<SendFailure> | null;
      billedAs: string | null;
      createdAt: Date;
    };
  }
}

/** The deliveries that are due to one person on one channel. They leave one at a time, in order. */
export interface Lane {
  workspaceId: string;
  channelId: string;
  personId: string;
}

export interface Claimed {
  id: string;
  claimedAt: number;
  kind: DeliveryKind;
  part: Part;
  tries: number;
  doubts: number;
  settingsRevision: number;
  messageId: string | null;
  sources: string[];
  conversation: { mode: Mode; agentId: string; matterId: string | null; language: string | null } | null;
  memberId: string | null;
  optedOut: boolean;
  address: Address | null;
  heardAt: number;
  replaces: string | null;
  /** People hold the conversation. */
  handedOver: boolean;
  /** One of them has written since this was. */
  staffWrote: boolean;
  personWrote: boolean;
}

export interface Claim extends Lane {
  now: number;
  /** If nothing is heard of the send by then, its outcome is unknown. */
  leaseUntil: number;
  /** No send of unknown outcome is repeated sooner. */
  doubtUntil: number;
  everyMs: number;
  burst: number;
}

export type ClaimResult = { delivery: Claimed; dueAt?: undefined } | { delivery?: undefined; dueAt: number };

/** Null for an empty lane. */
export const claimDelivery = bulkStep<Claim, ClaimResult | null>('claim_deliveries', 'claim');

export interface Advance {
  workspaceId: string;
  personId?: string;
  channelId: string;
  deliveryId?: string;
  externalId: string;
  state: 'accepted' | 'sent' | 'delivered' | 'read';
  billedAs?: string;
  /** A file can be overtaken by the text after it, so it holds its lane until it is delivered, or until then. */
  holdFileUntil: number;
}

/** Null for a send that is not ours, or that has failed. */
export const advanceDelivery = bulkStep<
  Advance,
  { personId: string; conversationId: string | null; more: boolean } | null
>('advance_deliveries', 'advance');

import { sql } from 'kysely';
import type { Address, Identity } from '../../connectors/channel.ts';
import type { Mode } from '../../contract/conversation.ts';
import type { MessageContent } from '../../contract/message.ts';
import { bulkStep } from '../../platform/database/step.ts';
import { searchTerms } from '../../platform/search/terms.ts';

/** What a conversation is known by. The channel is no part of it. */
interface ConversationKey {
  workspaceId: string;
  personId: string;
  agentId: string;
  matterId?: string;
  mode: Mode;
}

/** The one resolver: `storeMessage` goes through it too. */
export const resolveConversation = bulkStep<ConversationKey, string>('resolve_conversations', 'incoming');

export interface NewMessage extends ConversationKey {
  channelId: string;
  address: Address;
  id: string;
  externalId: string;
  replyTo?: string;
  text: string;
  content: MessageContent;
  terms: string[];
  at: number;
  now: number;
  /** The sender's, when `personId` is from memory. The message is stored only if they are still that customer's. */
  identities?: Identity[];
  name?: string;
}

/** The unanswered messages of a conversation `c`. Naming both states lets the index go straight to them. */
export const ITS_UNANSWERED = sql`messages where conversation_id = c.id and unanswered in ('waiting', 'kept')`;

const SEARCHED_LENGTH = 5000;

export const termsOf = (text: string): string[] => searchTerms(text.slice(0, SEARCHED_LENGTH));

export interface StoredMessage {
  conversationId: string;
  messageId: string;
}

/** Null for a message that has come before, or whose sender is not as remembered. */
export const storeMessage = bulkStep<NewMessage, StoredMessage | null>('store_messages', 'incoming');

import type { Generated } from 'kysely';
import type { Attention, Mode, Outcome, Practice } from '../../contract/conversation.ts';
import type { MessageContent } from '../../contract/message.ts';
import type { Step, Trace } from '../../contract/trace.ts';
import type { Json } from '../../platform/database/tables.ts';

export type Author = 'person' | 'agent' | 'staff';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    conversations: {
      id: Generated<string>;
      personId: string;
      agentId: string;
      matterId: string | null;
      mode: Mode;
      practice: Json<Practice> | null;
      revision: Generated<number>;
      messageCount: Generated<number>;
      language: string | null;
      handoffAt: Date | null;
      handoffReason: string | null;
      handoffDueAt: Date | null;
      handedBackAt: Date | null;
      staffAt: Date | null;
      heldAt: Date | null;
      assigneeId: string | null;
      attention: Attention | null;
      heardAt: Date | null;
      readAt: Date | null;
      activeAt: Generated<Date>;
      createdAt: Generated<Date>;
    };
    messages: {
      id: string;
      conversationId: string;
      channelId: string;
      externalId: string | null;
      author: Author;
      text: string;
      content: Json<MessageContent>;
      terms: string[];
      unanswered: 'waiting' | 'kept' | null;
      steps: Json<Step[]> | null;
      sources: Generated<string[]>;
      undelivered: Generated<boolean>;
      turnId: string | null;
      memberId: string | null;
      vector: Uint8Array | null;
      vectorModel: string | null;
      at: Date;
      receivedAt: Date;
    };
    turns: {
      id: string;
      conversationId: string;
      agentId: string;
      channelId: string;
      mode: Mode;
      version: number | null;
      outcome: Outcome;
      error: string | null;
      model: string | null;
      inputTokens: number;
      outputTokens: number;
      cost: number;
      ms: number;
      promptHash: string;
      trace: Json<Omit<Trace, 'prompt'>>;
      at: Date;
    };
    prompts: { hash: string; text: string };
  }
}

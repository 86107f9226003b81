import type { Choice } from '../../contract/message.ts';
import type { TextName } from '../../contract/texts.ts';
import type { Agent } from '../../domain/agents/agents.ts';
import type { NewMessage } from '../../domain/conversations/messages.ts';
import type { Visitor } from '../../domain/people/recipients.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Setup } from '../setup.ts';

/** One message at the door, inside the transaction that decides what becomes of it. */
export interface Visit {
  tx: Tx;
  setup: Setup;
  agent: Agent;
  message: NewMessage;
  /** What is changed here is remembered. */
  visitor: Visitor;
  /** In the language of this message alone, so that it tells nothing of who wrote. */
  text(name: TextName): string;
  /** Answers outside any transcript. */
  tell(text: string, choices?: Choice[]): Promise<void>;
  /** Lets messages through to a turn. */
  pass(messages: NewMessage[]): Promise<void>;
}

import type { Saying } from '../../contract/api/playground.ts';
import type { MessageContent } from '../../contract/message.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { asAttachments } from '../files/files.ts';
import type { OwnRun } from './runs.ts';

/** A run is read whole, with no pages. */
export const MOST_MESSAGES = 400;

interface Message {
  text: string;
  content: MessageContent;
}

/** The message that the imitated channel would hand to Foyer. */
export async function messageFor(tx: Tx, run: OwnRun, { text, files, tap }: Saying): Promise<Message> {
  if (run.messageCount >= MOST_MESSAGES) {
    throw new Refusal(`A practice run holds ${MOST_MESSAGES} messages. Start a new one.`, 'conflict');
  }
  if (tap) return tapped(tx, run, tap);
  const attachments = await asAttachments(tx, run.conversationId, files);
  return { text, content: attachments.length > 0 ? { attachments } : {} };
}

async function tapped(tx: Tx, run: OwnRun, tap: NonNullable<Saying['tap']>): Promise<Message> {
  const shown = await tx
    .selectFrom('deliveries')
    .select('part')
    .where('id', '=', tap.bubble)
    .where('personId', '=', run.personId)
    .executeTakeFirst();
  const choice = shown && 'choices' in shown.part && shown.part.choices.find(({ id }) => id === tap.choice);
  if (!choice) throw new Refusal('That message offers no such choice.');
  return { text: choice.label, content: { chosen: choice.id } };
}

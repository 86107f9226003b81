import { type Draft, fixedDraft, spokenText } from '../agent/question.ts';
import { respond } from '../agent/respond.ts';
import { closedUntil } from '../domain/workspaces/hours.ts';
import type { Platform } from '../platform/platform.ts';
import type { Actions } from './actions.ts';
import { readConfirmation } from './confirmation.ts';
import { escalate } from './escalate.ts';
import type { Knowledge } from './knowledge.ts';
import { recentImages } from './media.ts';
import { outsideTools } from './outside-tools.ts';
import { recall } from './recall.ts';
import type { Situation } from './situation.ts';

/** In order: a pending confirmation, the context, the agent, and the escalation rules. */
export async function think(
  platform: Platform,
  knowledge: Knowledge,
  situation: Situation,
  actions: Actions,
): Promise<Draft> {
  const { setup, agent, config, channel, person, role, language, history, waiting, said, conversation } = situation;
  const now = platform.clock.now();
  const models = setup.modelsFor(config.model);
  if (models.length === 0) return apology(situation, `The model connection "${config.model}" is switched off.`);

  const confirmation = readConfirmation(situation, now);
  if (confirmation?.answer === 'yes') await actions.runProposed(confirmation.call);
  else if (confirmation?.reply) return fixedDraft(situation.text(confirmation.reply));

  const search = (text: string, context?: string) => knowledge.retrieve(setup, { role }, { text, context });
  const lastAsked = history.findLast(({ author }) => author === 'person');
  const [passages, recalled, images] = await Promise.all([
    setup.hasKnowledge ? search(said, lastAsked && spokenText(lastAsked)) : [],
    recall(platform.db, knowledge, situation),
    recentImages(platform, situation),
  ]);

  const draft = await respond({
    workspace: setup.workspace,
    agent: { ...config, name: agent.settings.name },
    models,
    channel: channel.traits,
    person: { name: person.name, role },
    language,
    now: new Date(now),
    history,
    unanswered: waiting,
    knowledge: setup.hasKnowledge ? { passages, search } : undefined,
    recalled,
    images,
    tools: outsideTools(situation, actions),
    done: actions.done(),
    remarks: remarksOn(situation, confirmation !== undefined && confirmation.answer !== 'yes', now),
    justHandedBack: waiting.every(({ receivedAt }) => receivedAt <= (conversation.handedBackAt ?? 0)),
  });
  return escalate(situation, draft, now);
}

function remarksOn({ setup, conversation, history, role }: Situation, cancelled: boolean, now: number): string[] {
  const wasWithPeople = (conversation.handedBackAt ?? 0) > (history[0]?.at ?? 0);
  const opens = role === 'customer' && closedUntil(setup.workspace, now);
  return [
    cancelled && 'They did not confirm the action that you proposed, so it was cancelled and nothing was done.',
    wasWithPeople &&
      'The earlier handoff to the team is over, and you are answering again. Hand over only if they ask anew.',
    opens && `The team is away until ${opens.toFormat('cccc HH:mm', { locale: 'en' })}.`,
  ].filter((remark) => typeof remark === 'string');
}

/** What is said when the agent cannot even be asked. */
export function apology({ role, text }: Situation, error: string): Draft {
  return { ...fixedDraft(text(role === 'member' ? 'memberApology' : 'apology')), outcome: 'failed', error };
}

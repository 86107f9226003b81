import { type Draft, fixedDraft, type Question, spokenText, type Work } from '../../agent/question.ts';
import { respond } from '../../agent/respond.ts';
import type { PastMessage } from '../../domain/conversations/past-messages.ts';
import { closedUntil } from '../../domain/workspaces/hours.ts';
import { getWorkspace } from '../../domain/workspaces/workspaces.ts';
import { HOUR } from '../../platform/clock.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import { chatName, isRestricted, withoutWeakRestricted } from '../restriction.ts';
import type { Setups } from '../setup.ts';
import type { Actions } from './actions.ts';
import { readConfirmation } from './confirmation.ts';
import { escalate } from './escalate.ts';
import { leadContext } from './leads.ts';
import { recentImages } from './media.ts';
import { outsideTools } from './outside-tools.ts';
import type { Recall } from './recall.ts';
import type { Situation } from './situation.ts';

/** A draft with the IDs of the documents behind it, those behind every exchange in its context included. */
export interface Answer extends Draft {
  sources?: string[];
}

/** In order: a pending confirmation, the context, the agent, and the escalation rules. */
export async function think(
  platform: Platform,
  { setups, knowledge, recall }: { setups: Setups; knowledge: Knowledge; recall: Recall },
  situation: Situation,
  actions: Actions,
): Promise<Answer> {
  const { setup, config, history, waiting, conversation } = situation;
  const now = platform.clock.now();
  const consent = waiting.every(({ content }) => content.consent) && waiting.at(-1)?.content.consent;
  if (consent) return fixedDraft(situation.text(consent === 'stop' ? 'optedOut' : 'optedIn'));
  if (setup.modelsFor(config.model).length === 0) {
    return apology(situation, `The model connection "${config.model}" is switched off.`);
  }

  const confirmation = readConfirmation(situation, now);
  if (confirmation?.answer === 'yes') await actions.runProposed(confirmation.call);
  else if (confirmation?.reply) return fixedDraft(situation.text(confirmation.reply));

  const [known, recalled, images] = await Promise.all([
    knowledgeFor(knowledge, situation),
    recall(situation),
    recentImages(platform, situation),
  ]);
  const lead = leadContext(platform, situation);
  const sourcesOf = ({ trace }: Pick<Work, 'trace'>) => [
    ...new Set([
      ...inheritedSources([...recalled, ...history, ...waiting]),
      ...trace.passages.map(({ document }) => document.id),
    ]),
  ];
  const draft = await respond({
    knowledge: known,
    recalled,
    images,
    tools: [
      ...lead.tools,
      ...outsideTools(situation, actions, (work) => isRestrictedNow(platform, setups, situation, sourcesOf(work))),
    ],
    done: actions.done(),
    remarks: [...remarksOn(situation, confirmation?.answer === 'other', now), ...lead.remarks],
    justHandedBack: waiting.every(({ receivedAt }) => receivedAt <= (conversation.handedBackAt ?? 0)),
    ...questionOf(situation, now),
  });
  return { sources: sourcesOf(draft), ...escalate(situation, draft, now) };
}

/** A document or matter may have been restricted while the model was thinking. */
async function isRestrictedNow(
  { db }: Platform,
  setups: Setups,
  { setup, setting }: Situation,
  sources: string[],
): Promise<boolean> {
  if (sources.length === 0 && !setting.matterId) return false;
  const { id, revision } = await db.inWorkspace(setup.workspace.id, getWorkspace);
  return isRestricted(await setups.get(id, revision), setting, sources);
}

export const inheritedSources = (messages: PastMessage[]): string[] => [
  ...new Set(messages.flatMap(({ sources }) => sources)),
];

/** What every question to the agent holds. */
export function questionOf(
  { setup, agent, config, channel, person, role, language, history, waiting }: Situation,
  now: number,
): Question {
  return {
    workspace: setup.workspace,
    agent: { name: agent.settings.name, ...config },
    models: setup.modelsFor(config.model),
    channel: channel.traits,
    person: { name: person.name, role },
    language,
    now: new Date(now),
    history,
    unanswered: waiting,
  };
}

async function knowledgeFor(knowledge: Knowledge, situation: Situation): Promise<Question['knowledge']> {
  const { setup, setting, channel, history, said } = situation;
  if (setup.documents.size === 0) return undefined;
  const reader = { role: setting.role, matterIds: setting.matterId ? [setting.matterId] : [] };
  const staysInApp = channel.traits.inApp || isRestricted(setup, setting, []);

  async function search(text: string, context?: string) {
    const passages = await knowledge.retrieve(setup, reader, { text, context });
    return staysInApp ? passages : withoutWeakRestricted(setup, setting, text, passages);
  }
  const lastAsked = history.findLast(({ author }) => author === 'person');
  return { passages: await search(said, lastAsked && spokenText(lastAsked)), search };
}

function remarksOn(
  { setup, conversation, history, latestFirst, role, matter }: Situation,
  cancelled: boolean,
  now: number,
): string[] {
  const wasWithPeople = (conversation.handedBackAt ?? 0) > (history[0]?.at ?? 0);
  const opens = role === 'customer' && closedUntil(setup.workspace, now);
  const quietHours = Math.floor((now - (history.at(-1)?.at ?? now)) / HOUR);
  return [
    quietHours > 0 &&
      `They write after a pause of ${quietHours < 48 ? `${quietHours} h` : `${Math.floor(quietHours / 24)} days`}.`,
    matter && `This conversation is about the matter ${JSON.stringify(chatName(matter))}.`,
    latestFirst[0] !== history.at(-1) &&
      'Your last answer drew on restricted material, so you cannot see it here, and they must open the app to read it.',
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

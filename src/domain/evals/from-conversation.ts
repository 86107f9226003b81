import { MAX_STEPS, Scenario, type ScenarioStep } from '../../contract/evals.ts';
import type { MessageContent } from '../../contract/message.ts';
import { DAY, HOUR } from '../../platform/clock.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { shorten } from '../../platform/text.ts';
import { type Agent, listAgents } from '../agents/agents.ts';
import { type OpenConversation, openConversation } from '../inbox/visibility.ts';
import { listMatters } from '../matters/matters.ts';
import type { Member } from '../members/members.ts';
import { anonymiser } from './anonymise.ts';
import { lockSuite, saveScenario, toYaml } from './scenarios.ts';

const HEADING = `# Made from a conversation. Phones, emails and the person's known names are replaced.
# Read it over for anything else that is personal, then add what you expect.
`;
const KEY_START = 'conversation-';
const LONGEST_TITLE = 60;
const LONGEST_MESSAGE = 4096;

/** Until someone gives it a key of its own, it may hold a real person's words that nobody has read over. */
export const isFromConversation = ({ key }: Scenario): boolean => key.startsWith(KEY_START);

export async function scenarioFromConversation(tx: Tx, member: Member, conversationId: string) {
  const conversation = await openConversation(tx, member, conversationId);
  const agent = (await listAgents(tx)).find(({ id }) => id === conversation.agentId) as Agent;
  const messages = await tx
    .selectFrom('messages')
    .innerJoin('channels', 'channels.id', 'channelId')
    .select(['text', 'content', 'at', 'channels.settings as channel'])
    .where('conversationId', '=', conversation.id)
    .where('author', '=', 'person')
    .orderBy('at')
    .orderBy('messages.id')
    .limit(MAX_STEPS)
    .execute();
  const anonymise = anonymiser(await namesOf(tx, conversation));
  const steps = messages
    .map(({ text, content, at }, index) => ({
      wait: waitOf(at.getTime() - (messages[index - 1]?.at ?? at).getTime()),
      ...stepOf(shorten(anonymise(text).trim(), LONGEST_MESSAGE), content),
    }))
    .filter(({ say, file, tap }) => say || file || tap);
  const channel = messages[0]?.channel;
  if (!channel || steps.length === 0) throw new Refusal('The person has said nothing that could be played again.');

  const taken = await lockSuite(tx, agent);
  let number = 1;
  while (taken.includes(KEY_START + number)) number++;
  const opening = steps.find(({ say }) => say)?.say;
  const scenario = {
    key: KEY_START + number,
    title: opening && shorten(opening.replace(/\s+/g, ' '), LONGEST_TITLE),
    as: conversation.practice?.as,
    channel: channel.kind === 'playground' ? channel.imitates : Scenario.shape.channel.parse(channel.kind),
    matter: (await listMatters(tx)).find(({ id }) => id === conversation.matterId)?.key,
    steps,
  };
  const key = await saveScenario(tx, { agent, member }, HEADING + toYaml(scenario));
  return { agent: agent.key, key };
}

async function namesOf(tx: Tx, { personId }: OpenConversation): Promise<(string | null)[]> {
  const named = await tx
    .selectFrom('people')
    .leftJoin('leads', 'leads.personId', 'people.id')
    .leftJoin('applications', 'applications.personId', 'people.id')
    .select(['people.name as profile', 'leads.name as lead', 'applications.name as applicant'])
    .where('people.id', '=', personId)
    .executeTakeFirstOrThrow();
  return Object.values(named);
}

/** A file's name and a document's text are left out: a CV or a passport is personal through and through. */
function stepOf(text: string, { chosen, attachments: [file] = [], withdrawn }: MessageContent): ScenarioStep {
  if (withdrawn) return {};
  if (chosen) return { tap: text };
  return { say: text || undefined, file: file && { kind: file.kind } };
}

function waitOf(ms: number): string | undefined {
  if (ms < HOUR) return undefined;
  return ms < 2 * DAY ? `${Math.floor(ms / HOUR)}h` : `${Math.min(Math.floor(ms / DAY), 999)}d`;
}

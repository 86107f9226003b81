import type { Agent } from '../domain/agents/agents.ts';
import { latestMessages } from '../domain/conversations/own.ts';
import type { Setting } from '../domain/matters/restriction.ts';
import type { Tx } from '../platform/database/database.ts';
import { stillHasAccess } from './access.ts';
import { isRestricted } from './restriction.ts';
import type { Setup } from './setup.ts';

/**
 * The agent that the panel opens on, then the others with history. It is read from the channels themselves, so that
 * the panel cannot show one thread while WhatsApp writes to another.
 */
export function panelAgents(
  setup: Setup,
  memberId: string,
  matterId: string | undefined,
  withHistory: string[],
): Agent[] {
  const usable = [...new Set([...withHistory, ...setup.agents.keys()])]
    .flatMap((id) => setup.agents.get(id) ?? [])
    .filter((agent) => stillHasAccess(setup, agent, memberId, matterId));
  const numbers = [...setup.channels.values()].filter(
    ({ enabled, settings }) => enabled && settings.kind === 'whatsapp',
  );
  const rank = ({ id, settings }: Agent) =>
    2 * Number(numbers.some(({ agentId }) => agentId === id)) + Number(settings.access === 'members');
  const [opening] = usable.filter(({ enabled }) => enabled).sort((one, other) => rank(other) - rank(one));
  const others = usable.filter((agent) => agent !== opening && withHistory.includes(agent.id));
  return opening ? [opening, ...others] : others;
}

/** A conversation as the app shows it, oldest first. The caller has checked that it is the reader's own. */
export async function appView(tx: Tx, setup: Setup, setting: Setting, conversationId: string, limit: number) {
  const latestFirst = await latestMessages(tx, conversationId, limit + 1);
  const messages = latestFirst
    .slice(0, limit)
    .map(({ content, given, sources, unanswered, undelivered, ...message }) => ({
      ...message,
      attachments: content.attachments ?? [],
      choices: content.choices ?? [],
      sources: [...new Map(given?.map((document) => [document.id, document])).values()],
      restricted: isRestricted(setup, setting, sources),
      state: stateOf(content.withdrawn, undelivered, unanswered === 'waiting'),
    }));
  return { messages: messages.reverse(), hasEarlier: latestFirst.length > limit };
}

function stateOf(withdrawn: boolean | undefined, undelivered: boolean, waiting: boolean) {
  if (withdrawn) return 'withdrawn' as const;
  if (undelivered) return 'undelivered' as const;
  return waiting ? ('waiting' as const) : ('said' as const);
}

import { languageOf } from '../../agent/language.ts';
import { spokenText } from '../../agent/question.ts';
import type { OutsideTool } from '../../connectors/tools/connect.ts';
import type { AgentConfig } from '../../contract/agent.ts';
import { fixedText, languagesOf, type TextName } from '../../contract/texts.ts';
import type { Agent } from '../../domain/agents/agents.ts';
import type { PastMessage, WaitingMessage } from '../../domain/conversations/past-messages.ts';
import type { TurnState } from '../../domain/conversations/turns.ts';
import type { Lane } from '../../domain/deliveries/deliveries.ts';
import type { Matter } from '../../domain/matters/matters.ts';
import { hasRestrictedSource, type Setting } from '../../domain/matters/restriction.ts';
import type { LiveChannel, Setup } from '../setup.ts';

/** A conversation's state joined to the settings that apply to it: all that one attempt at a turn goes by. */
export interface Situation extends TurnState {
  setup: Setup;
  agent: Agent;
  config: AgentConfig;
  /** Undefined when practising with a draft. */
  version?: number;
  channel: LiveChannel;
  role: 'customer' | 'member';
  matter?: Matter;
  setting: Setting;
  /** Whether an earlier message may be put before the model: on a chat app, a restricted one may not. */
  mayShow(message: PastMessage): boolean;
  /** What may be shown, oldest first. */
  history: PastMessage[];
  /** What the waiting messages say. */
  said: string;
  tools: OutsideTool[];
  language: string;
  text(name: TextName): string;
}

export function situate(state: TurnState, setup: Setup): Situation {
  const { conversation, recipient } = state;
  // Agents and channels are switched off, never deleted.
  const agent = setup.agents.get(conversation.agentId) as Agent;
  const channel = setup.channels.get(recipient.channelId) as LiveChannel;
  const draft = conversation.practice?.version === 'draft' ? agent.draft : undefined;
  const own = draft ?? agent.published;
  const config = conversation.practice?.model ? { ...own, model: conversation.practice.model } : own;

  const rewrites = [config.texts, setup.workspace.texts];
  const said = state.waiting.map(spokenText).join('\n');
  const language = languageOf(said, conversation.language, languagesOf(rewrites));

  const role = conversation.practice?.as ?? (conversation.mode === 'member' ? 'member' : 'customer');
  const setting = { role, matterId: conversation.matterId };
  const mayShow = ({ sources }: PastMessage) =>
    channel.traits.inApp || !hasRestrictedSource(setup.documents, setting, sources);

  return {
    setup,
    ...state,
    agent,
    config,
    version: draft ? undefined : agent.version,
    channel,
    role,
    matter: setup.matters.get(conversation.matterId ?? ''),
    setting,
    mayShow,
    waiting: state.waiting.map((message) => (mayShow(message) ? message : withoutQuote(message))),
    history: state.latestFirst.filter(mayShow).reverse(),
    said,
    tools: config.tools.flatMap((key) => setup.tools.get(key) ?? []),
    language,
    text: (name) => fixedText(name, language, ...rewrites),
  };
}

/** A waiting message has sources only through what it quotes. */
function withoutQuote(message: WaitingMessage): WaitingMessage {
  return { ...message, content: { ...message.content, quoted: '' }, sources: [] };
}

export function laneOf({ setup, channel, person }: Situation): Lane {
  return { workspaceId: setup.workspace.id, channelId: channel.id, personId: person.id };
}

/** What the turn saw, which must still hold when it acts. */
export function fence(situation: Situation) {
  const { conversation, waiting, language } = situation;
  const answers = waiting.map((message) => message.id);
  return {
    conversationId: conversation.id,
    revision: conversation.revision,
    lease: conversation.lease,
    answers,
    language,
    ...laneOf(situation),
  };
}

import { languageOf } from '../agent/language.ts';
import type { AgentConfig } from '../contract/agent.ts';
import { fixedText, type TextName } from '../contract/texts.ts';
import type { Agent } from '../domain/agents/agents.ts';
import type { TurnState } from '../domain/conversations/turns.ts';
import type { LiveChannel, Setup } from './setup.ts';

/** A conversation's state joined to the settings that apply to it: all that one attempt at a turn goes by. */
export interface Situation extends TurnState {
  setup: Setup;
  agent: Agent;
  config: AgentConfig;
  /** Undefined when practising with a draft. */
  version?: number;
  channel: LiveChannel;
  role: 'customer' | 'member';
  language: string;
  text(name: TextName): string;
}

export function situate(state: TurnState, setup: Setup): Situation {
  const { conversation, recipient, waiting } = state;
  // Agents and channels are switched off, never deleted.
  const agent = setup.agents.get(conversation.agentId) as Agent;
  const channel = setup.channels.get(recipient.channelId) as LiveChannel;
  const draft = conversation.practice?.version === 'draft' ? agent.draft : undefined;
  const config = draft ?? agent.published;

  const rewrites = [config.texts, setup.workspace.texts];
  const written = rewrites.flatMap((texts) => Object.values(texts).flatMap((versions) => Object.keys(versions)));
  const said = waiting.map((message) => message.text).join('\n');
  const language = languageOf(said, conversation.language, [...new Set(['en', 'ar', ...written])]);

  return {
    ...state,
    setup,
    agent,
    config,
    version: draft ? undefined : agent.version,
    channel,
    role: conversation.practice?.as ?? (conversation.mode === 'member' ? 'member' : 'customer'),
    language,
    text: (name) => fixedText(name, language, ...rewrites),
  };
}

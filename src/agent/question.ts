import type { ChannelTraits } from '../connectors/channel.ts';
import type { Model } from '../connectors/models/model.ts';
import type { AgentConfig } from '../contract/agent.ts';
import type { Choice, MessageContent } from '../contract/message.ts';
import type { Texts } from '../contract/texts.ts';
import type { Step, Trace } from '../contract/trace.ts';

/** A message of the transcript, as the agent reads it. */
export interface Entry {
  author: 'person' | 'agent' | 'staff';
  text: string;
  content: MessageContent;
  /** The tool calls behind a reply of the agent. */
  steps?: Step[];
  /** It was cancelled or failed, so the person may never have seen it. */
  undelivered?: boolean;
}

/** All that the agent is given for one turn. */
export interface Question {
  workspace: { name: string; timezone: string; texts: Texts };
  agent: AgentConfig & { name?: string };
  /** Tried in order: the agent's connection, then its fallback. */
  models: Model[];
  channel: ChannelTraits;
  person: { name?: string; role: 'customer' | 'member' };
  language: string;
  now: Date;
  /** Oldest first. It may start with anyone's message. */
  history: Entry[];
  /** The person's messages that this turn answers, oldest first. */
  unanswered: Entry[];
}

/** What the agent would say. Nothing has happened outside yet. */
export interface Draft {
  /** `fixed` is a fixed text that needed no model. With `failed`, the text is the apology. */
  outcome: 'answered' | 'fixed' | 'failed';
  /** Markdown. Empty only when there are choices. */
  text: string;
  choices?: Choice[];
  steps: Step[];
  trace: Trace;
  /** Why it failed, for the operator. */
  error?: string;
}

import type { ChannelTraits } from '../connectors/channel.ts';
import type { Model, ToolSpec } from '../connectors/models/model.ts';
import type { AgentConfig } from '../contract/agent.ts';
import type { Passage } from '../contract/knowledge.ts';
import type { ApplicationInput, LeadInput } from '../contract/lead.ts';
import type { Choice, MessageContent } from '../contract/message.ts';
import { fixedText, type TextName, type Texts } from '../contract/texts.ts';
import type { Step, ToolCall, Trace } from '../contract/trace.ts';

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
  /** Left out when the workspace has no documents. */
  knowledge?: { passages: Passage[]; search(query: string): Promise<Passage[]> };
  /** Exchanges from before the history that bear on this one, oldest first. */
  recalled?: Entry[];
  /** By file ID. */
  images?: Map<string, Uint8Array>;
  /** Those that need more than the agent knows. One with the name of a built-in tool takes its place. */
  tools?: Tool[];
  /** Calls that were made for these messages before the model is asked. They cannot be taken back. */
  done?: ToolCall[];
  /** What else Foyer knows that bears on the answer. */
  remarks?: string[];
  /** People have already seen these messages, and gave them back to the agent. */
  justHandedBack?: boolean;
  /** Nothing is unanswered: the agent writes first, and has no tools. */
  nudging?: boolean;
}

/** What a turn's tools have recorded. It takes effect only when the reply is committed. */
interface Staged {
  choices?: Choice[];
  /** Why the conversation goes to people. */
  handoff?: string;
  leads?: LeadInput[];
  /** The consultant that the person has been told of. */
  consultantId?: string;
  application?: ApplicationInput;
  /** A call that waits for the person's confirmation. */
  proposal?: { id: string; name: string; input: unknown };
}

/** What a turn has done so far. It outlasts a failure, so that the trace and the steps are kept. */
export interface Work {
  steps: Step[];
  staged: Staged;
  trace: Trace;
  /** The texts of this turn whose figures may be quoted. */
  verified: string[];
  /** A tool has written the reply itself, which ends the turn. */
  ending?: { text: string; choices?: Choice[] };
}

export interface Tool extends ToolSpec {
  /** It only records something, so a reply written beside the call needs no second model call. */
  staged: boolean;
  /** What it is about, in a few words. */
  subject?: string;
  /** Its figures count as verified. */
  trusted?: boolean;
  /** Gives what the model reads. Throws when the call cannot be carried out. */
  run(input: unknown, work: Work, question: Question): Promise<string>;
}

/** The conversation has moved on, so this attempt at an answer is pointless. */
export class Moved extends Error {}

/** What the agent would say. Nothing has happened outside yet. */
export interface Draft extends Staged {
  /** `fixed` is a fixed text that needed no model. With `failed`, the text is the apology. */
  outcome: 'answered' | 'fixed' | 'failed';
  /** Markdown. Empty only when there are choices. */
  text: string;
  steps: Step[];
  trace: Trace;
  /** Why it failed, for the operator. */
  error?: string;
}

export function fixedDraft(text: string): Draft {
  const trace = { prompt: '', context: '', passages: [], modelCalls: [], toolCalls: [], checks: [] };
  return { outcome: 'fixed', text, steps: [], trace };
}

export function textFor({ agent, workspace, language }: Question, name: TextName): string {
  return fixedText(name, language, agent.texts, workspace.texts);
}

/** What the person typed or spoke. */
export function spokenText({ text, content: { attachments = [] } }: Pick<Entry, 'text' | 'content'>): string {
  const spoken = attachments.filter(({ kind }) => kind === 'voice' || kind === 'audio').map((file) => file.text);
  return [text, ...spoken].filter(Boolean).join('\n');
}

import { spokenText } from '../../agent/question.ts';
import { yesOrNo } from '../../agent/yes-or-no.ts';
import type { OutsideTool } from '../../connectors/tools/connect.ts';
import type { Choice } from '../../contract/message.ts';
import type { TextName } from '../../contract/texts.ts';
import type { WaitingMessage } from '../../domain/conversations/past-messages.ts';
import type { OpenCall } from '../../domain/tools/calls.ts';
import { MINUTE } from '../../platform/clock.ts';
import { isRestricted } from '../restriction.ts';
import type { Situation } from './situation.ts';

const EXPIRES_MS = 15 * MINUTE;
const BUTTON = /^(yes|no):([\da-f-]{36})$/;

/** Foyer writes this from the arguments themselves, so that what the person agrees to is what will be done. */
export function askToConfirm({ text }: Situation, tool: OutsideTool, callId: string, input: unknown) {
  const choices: Choice[] = [
    { id: `yes:${callId}`, label: text('yes') },
    { id: `no:${callId}`, label: text('no') },
  ];
  return {
    text: [
      text('confirm'),
      '',
      `**${literal(tool.label)}**`,
      ...describeInput(input).map((line) => `- ${literal(line)}`),
    ].join('\n'),
    choices,
  };
}

export function describeInput(input: unknown): string[] {
  return Object.entries(input ?? {}).map(
    ([name, value]) => `${name.replaceAll('_', ' ')}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
}

/** On one line, and with nothing that Markdown would hide. */
const literal = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*_~[\]<>&|]/g, '\\$&');

type Confirmation =
  | { answer: 'yes'; call: OpenCall }
  /** With no reply of its own, the agent answers whatever they said instead. */
  | { answer: 'other'; reply?: TextName };

/** What the waiting messages make of a proposed call. Anything but a clear yes, from the one who was asked, cancels it. */
export function readConfirmation(
  { setup, setting, openCalls, waiting, latestFirst }: Situation,
  now: number,
): Confirmation | undefined {
  const call = openCalls.find(({ state }) => state === 'proposed');
  const pressed = waiting.every(({ content }) => BUTTON.test(content.chosen ?? ''));
  if (!call) return pressed && openCalls.length === 0 ? { answer: 'other', reply: 'confirmationGone' } : undefined;

  const answers = new Set(waiting.map((message) => answerTo(call, message)));
  const answer = answers.size === 1 ? [...answers][0] : undefined;
  if (answer === 'no') return { answer: 'other', reply: 'cancelled' };
  const restricted = isRestricted(setup, setting, latestFirst[0]?.sources ?? []);
  if (answer === 'yes' && now < call.at + EXPIRES_MS && !restricted) return { answer, call };
  return { answer: 'other', reply: answer || pressed ? 'confirmationGone' : undefined };
}

function answerTo(call: OpenCall, message: WaitingMessage): string | undefined {
  const { chosen, speaker = null } = message.content;
  if (speaker !== call.speaker || message.receivedAt < call.at) return undefined;
  if (!chosen) return call.unseen ? undefined : yesOrNo(spokenText(message));
  const [, answer, callId] = BUTTON.exec(chosen) ?? [];
  return callId === call.id ? answer : undefined;
}

import type { ModelMessage } from '../connectors/models/model.ts';
import type { Attachment, MessageContent } from '../contract/message.ts';
import type { Step, ToolCall } from '../contract/trace.ts';
import { note, plain, quote, soundJson } from './fence.ts';
import type { Entry, Question, Tool } from './question.ts';
import { onlyStaged } from './tools/index.ts';
import { showChoices } from './tools/show-choices.ts';

const LONGEST_MESSAGE = 16_000;
const SHORTEST_CUT = 200;
const LONGEST_PAST_RESULT = 2000;
const LONGEST_INPUT = 8000;

const told = (text: string): ModelMessage => ({ role: 'user', text: note(text) });

/** The conversation as the model reads it, in about `room` characters. The oldest messages give way, each as a whole. */
export function transcriptOf(question: Question, tools: Tool[], room: number, withImages: boolean): ModelMessage[] {
  const { history, unanswered } = question;
  const images = withImages ? question.images : undefined;
  const share = Math.min(LONGEST_MESSAGE, Math.max(SHORTEST_CUT, Math.floor(room / (unanswered.length || 1))));
  const messages = unanswered.map((entry) => personMessage(entry, share, images));
  let size = sizeOf(messages);
  for (const entry of history.toReversed()) {
    const earlier =
      entry.author === 'person' ? [personMessage(entry, LONGEST_MESSAGE, images)] : messagesOf(entry, tools);
    size += sizeOf(earlier);
    if (size > room) break;
    messages.unshift(...earlier);
  }
  if (messages[0]?.role !== 'user') messages.unshift(told('The conversation is shown from here on.'));
  return messages;
}

/** A step with arguments and results that any model accepts, whatever was stored. */
export function boundedStep(step: Step, longestResult: number): Step {
  const calls = step.calls.map((call) => ({
    ...call,
    input: boundedInput(call.input),
    result: plain(call.result, longestResult).trim() || '(nothing)',
  }));
  return { ...step, calls };
}

function boundedInput(input: unknown): unknown {
  const json = JSON.stringify(input) ?? '';
  return json.startsWith('{') && json.length <= LONGEST_INPUT ? soundJson(input) : { given: plain(json, SHORTEST_CUT) };
}

function sizeOf(messages: ModelMessage[]): number {
  return messages.reduce(
    (size, message) => size + (message.role === 'step' ? JSON.stringify(message) : message.text).length,
    0,
  );
}

function messagesOf(entry: Entry, tools: Tool[]): ModelMessage[] {
  if (entry.author === 'agent') return agentMessages(entry, tools);
  if (entry.undelivered) return [];
  const files = (entry.content.attachments ?? []).map((file) => ` They attached ${fileName(file)}.`).join('');
  return [told(`A member of staff, not you, wrote to the person: ${quote(entry.text, LONGEST_MESSAGE)}${files}`)];
}

function personMessage({ text, content }: Entry, limit: number, known: Question['images']): ModelMessage {
  if (content.withdrawn) return told('The person deleted a message.');
  const files = (content.attachments ?? []).map((file) => ({ file, bytes: known?.get(file.fileId ?? '') }));
  const facts = [...factsOf(content), ...files.map(({ file, bytes }) => fileFact(file, bytes !== undefined, limit))];
  const lines = [...facts.map(note), plain(text, limit)].filter((line) => line.trim());
  if (lines.length === 0) return told('The person sent a message with no text.');
  const images = files.flatMap(({ file, bytes }) => (bytes ? [{ bytes, mimeType: file.mimeType }] : []));
  return { role: 'user', text: lines.join('\n'), ...(images.length > 0 && { images }) };
}

function fileFact(file: Attachment, shown: boolean, limit: number): string {
  const sent = `The person sent ${fileName(file)}`;
  if (shown) return `${sent}.`;
  if (file.text) return `${sent}, which says: ${quote(file.text, limit)}`;
  if (file.problem && !file.fileId) {
    return `${sent}, which could not be fetched. Ask them to send it again, or to type what matters.`;
  }
  return `${sent}, which you cannot open. Ask them to type what matters.`;
}

function factsOf(content: MessageContent): string[] {
  const { referral, quoted, product, forwarded, chosen, edited, unreadable, speaker } = content;
  const ad = [referral?.headline, referral?.body].filter(Boolean).join(': ');
  return [
    speaker && `Written by ${quote(speaker, 40)}, in a thread that others share.`,
    referral && `The person came from an ad${ad && `: ${quote(ad)}`}`,
    quoted && `In reply to: ${quote(quoted)}`,
    quoted === '' && 'In reply to an earlier message that you cannot see.',
    product && `About the product ${quote(product)}`,
    forwarded && 'Forwarded: someone else wrote this.',
    chosen && `The person tapped the choice ${quote(chosen)}`,
    edited && 'The person has edited this message.',
    unreadable && `The person sent something that you cannot open: ${quote(unreadable, 80)}`,
  ].filter((fact): fact is string => Boolean(fact));
}

function fileName({ kind, name }: Attachment): string {
  return `a file (${kind === 'voice' ? 'voice note' : kind}${name ? ` ${quote(name, 120)}` : ''})`;
}

function agentMessages({ text, content, steps = [], undelivered }: Entry, tools: Tool[]): ModelMessage[] {
  const messages = steps.flatMap((step) => stepMessages(step, tools));
  if (undelivered) {
    return [...messages, told('Your reply here was not delivered. Assume that the person has not seen it.')];
  }

  const said = plain(text, LONGEST_MESSAGE).trim();
  const last = messages.at(-1);
  // Models copy the transcript's habits, so a reply is shown beside its staged calls, where it saves a model call.
  if (last?.role === 'step' && onlyStaged(last.step.calls, tools)) last.text = said;
  else if (said) messages.push({ role: 'assistant', text: said });

  const shownAsCall = steps.some(({ calls }) => calls.some(({ name, failed }) => name === showChoices.name && !failed));
  if (content.choices?.length && !shownAsCall) {
    messages.push(told(`You offered these choices: ${content.choices.map(({ label }) => quote(label)).join(', ')}`));
  }
  return messages;
}

/** A call to a tool that the agent no longer has is told in words, so that the model does not try it again. */
function stepMessages(stored: Step, tools: Tool[]): ModelMessage[] {
  const step = boundedStep(stored, LONGEST_PAST_RESULT);
  const offered = (call: ToolCall) => tools.some(({ name }) => name === call.name);
  if (step.calls.length > 0 && step.calls.every(offered)) return [{ role: 'step', step }];
  return step.calls.map(({ name, input, result, failed }) => {
    const call = `You called the tool ${quote(name, 64)} with ${plain(JSON.stringify(input), LONGEST_INPUT)}.`;
    return told(`${call} It ${failed ? 'failed' : 'returned'}: ${quote(result, LONGEST_PAST_RESULT)}`);
  });
}

import type { Model, ModelMessage, ModelRequest } from '../connectors/models/model.ts';
import type { Step, ToolCall } from '../contract/trace.ts';
import { asker } from './ask.ts';
import { gistOf } from './built-in.ts';
import { checkedText, isLeadIn } from './checks.ts';
import { note, quote } from './fence.ts';
import { forbiddenFigures } from './guard.ts';
import { searchKnowledge } from './knowledge.ts';
import { type Question, type Tool, textFor, type Work } from './question.ts';
import { handToPerson } from './tools/hand-to-person.ts';
import { onlyStaged, runCall, toolsOf } from './tools/index.ts';
import { showChoices } from './tools/show-choices.ts';
import { boundedStep, transcriptOf } from './transcript.ts';
import { announcesTransfer, recallsTransfer } from './transfer.ts';

const MAX_REPLIES = 6;

/** Runs the model and its tools until there is a reply, which is empty only beside choices. Throws if there is none. */
export async function converse(question: Question, work: Work): Promise<string> {
  const { steps, staged, trace } = work;
  const tools = toolsOf(question);
  const ask = asker(question.models, trace.modelCalls);
  // Only ever added to, because some models refuse their own reasoning once anything before it has changed.
  const turn: ModelMessage[] = [
    { role: 'user', text: trace.context },
    ...steps.map((step) => ({ role: 'step', step }) as const),
  ];
  const tell = (text: string) => turn.push({ role: 'user', text: note(text) });
  const build = (model: Model, room: number, trimmed: boolean): ModelRequest => ({
    system: trace.prompt,
    tools: tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
    transcript: transcriptOf(question, tools, room, model.takesImages && !trimmed),
    turn: turn.map((message) =>
      message.role === 'step' ? { ...message, step: boundedStep(message.step, room / 4) } : message,
    ),
    trimmed,
    gist: gistOf(question, work),
  });
  const hasHappened = (check: string) => trace.checks.some(({ name }) => name === check);

  for (let count = 1; count <= MAX_REPLIES; count++) {
    if (count === MAX_REPLIES) tell('Call no more tools. Write your reply now.');
    const reply = await ask(build);
    const complete = reply.ending === 'complete';
    const text = complete ? checkedText(reply, trace.checks) : '';

    if (complete && reply.calls.length > 0) {
      const step: Step = { calls: [], reasoning: reply.reasoning };
      for (const call of reply.calls) step.calls.push(await runCall(call, tools, work, question));
      steps.push(step);
      trace.toolCalls.push(...step.calls);
      if (work.ending) {
        staged.choices = work.ending.choices;
        return work.ending.text;
      }
      // The text is left out: the person has not seen it, and the model must not think so.
      turn.push({ role: 'step', step });
      // Beside a handoff, "Let me connect you with a colleague" is the whole reply.
      const leadsIn = isLeadIn(text) && !(staged.handoff && announcesTransfer(text));
      if (!text || leadsIn || !onlyStaged(step.calls, tools)) continue;
    } else if (!text && !(complete && staged.choices)) {
      const fault = complete ? 'empty' : reply.ending;
      const again = hasHappened('unusable');
      trace.checks.push({ name: 'unusable', detail: `The model's reply was ${fault}.` });
      if (again) throw new Error(`The model gave no usable reply in two tries. The last was ${fault}.`);
      tell(`Your reply was ${fault}, and was not sent. Write a short, complete reply to the person.`);
      continue;
    }

    if (isFalseTransfer(text, question, tools, work)) {
      const again = hasHappened('transfer');
      trace.checks.push({ name: 'transfer', detail: 'The reply announced a transfer that no tool had made.' });
      if (again) throw new Error('The model twice announced a transfer without making it.');
      tell(
        `This reply was not sent: ${quote(text, 2000)}. It says that you pass them to people, and no tool has. If they need a person, call ${handToPerson.name}. Otherwise write it again without that.`,
      );
      continue;
    }

    const rewritten = hasHappened('figures');
    const stopped = stopFigures(question, text, work);
    if (!stopped) return text;
    if (rewritten || count === MAX_REPLIES) {
      trace.checks.push({ name: 'figures-replaced', detail: 'The reply was replaced by the offer of a specialist.' });
      staged.choices = undefined;
      return textFor(question, 'specialist');
    }
    tell(
      `This reply was not sent: ${quote(text, 2000)}. You may not say ${stopped}. Write it again with no such figure. If they asked for numbers, offer a specialist.`,
    );
  }
  throw new Error(`The model wrote no reply in ${MAX_REPLIES} steps.`);
}

function isFalseTransfer(text: string, { history }: Question, tools: Tool[], { trace }: Work): boolean {
  if (!announcesTransfer(text) || !tools.some(({ name }) => name === handToPerson.name)) return false;
  const earlier = recallsTransfer(text) ? history.flatMap(({ steps = [] }) => steps.flatMap(({ calls }) => calls)) : [];
  return ![...earlier, ...trace.toolCalls].some(mayBringPeople);
}

/** Any call but choices and a search: a lead reaches the team, and a workspace's tool may open a ticket. */
function mayBringPeople({ name, failed }: ToolCall): boolean {
  return !failed && name !== showChoices.name && name !== searchKnowledge.name;
}

/** Names the figures that the reply and its choices may not hold, if any. Choices with one are taken back. */
function stopFigures(question: Question, text: string, { staged, verified, trace }: Work): string | undefined {
  const labels = (staged.choices ?? []).flatMap(({ label, description = '' }) => [label, description]);
  const inLabels = forbiddenFigures(question, labels, verified);
  const figures = new Set([...forbiddenFigures(question, [text], verified), ...inLabels]);
  if (figures.size === 0) return undefined;
  if (inLabels.length > 0) staged.choices = undefined;
  const named = [...figures].map((figure) => quote(figure, 80)).join(', ');
  trace.checks.push({ name: 'figures', detail: `Stopped ${named}.` });
  return named;
}

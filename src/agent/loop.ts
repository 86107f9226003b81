import type { Gist, ModelMessage, ModelRequest } from '../connectors/models/model.ts';
import type { Step, Trace } from '../contract/trace.ts';
import { asker } from './ask.ts';
import { checkedText, isLeadIn } from './checks.ts';
import { note } from './fence.ts';
import type { Question } from './question.ts';
import { onlyStaged, runCall, toolsOf } from './tools/index.ts';
import type { Staged } from './tools/tool.ts';
import { boundedStep, transcriptOf } from './transcript.ts';

const MAX_REPLIES = 6;

/** What a turn has done so far. It outlasts a failure, so that the trace and the steps are kept. */
export interface Work {
  steps: Step[];
  staged: Staged;
  trace: Trace;
}

/** Runs the model and its tools until there is a reply, which is empty only beside choices. Throws if there is none. */
export async function converse(question: Question, { steps, staged, trace }: Work): Promise<string> {
  const tools = toolsOf(question.agent);
  const ask = asker(question.models, trace.modelCalls);
  // Only ever added to, because some models refuse their own reasoning once anything before it has changed.
  const turn: ModelMessage[] = [{ role: 'user', text: trace.context }];
  const tell = (text: string) => turn.push({ role: 'user', text: note(text) });
  const build = (room: number, trimmed: boolean): ModelRequest => ({
    system: trace.prompt,
    tools: tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
    transcript: transcriptOf(question, tools, room),
    turn: turn.map((message) =>
      message.role === 'step' ? { ...message, step: boundedStep(message.step, room / 4) } : message,
    ),
    trimmed,
    gist: gistOf(question),
  });
  let triedAgain = false;

  for (let count = 1; count <= MAX_REPLIES; count++) {
    if (count === MAX_REPLIES) tell('Call no more tools. Write your reply now.');
    const reply = await ask(build);
    const complete = reply.ending === 'complete';
    const text = complete ? checkedText(reply, trace.checks) : '';

    if (complete && reply.calls.length > 0) {
      const step: Step = { calls: [], reasoning: reply.reasoning };
      for (const call of reply.calls) step.calls.push(await runCall(call, tools, staged));
      steps.push(step);
      trace.toolCalls.push(...step.calls);
      if (text && !isLeadIn(text) && onlyStaged(step.calls, tools)) return text;
      // The text is left out: the person has not seen it, and the model must not think so.
      turn.push({ role: 'step', step });
      continue;
    }
    if (text || (complete && staged.choices)) return text;

    const fault = complete ? 'empty' : reply.ending;
    trace.checks.push({ name: 'unusable', detail: `The model's reply was ${fault}.` });
    if (triedAgain) throw new Error(`The model gave no usable reply in two tries. The last was ${fault}.`);
    triedAgain = true;
    tell(`Your reply was ${fault}, and was not sent. Write a short, complete reply to the person.`);
  }
  throw new Error(`The model wrote no reply in ${MAX_REPLIES} steps.`);
}

function gistOf({ workspace, agent, language, history, unanswered }: Question): Gist {
  return {
    workspace: workspace.name,
    topics: agent.topics,
    language,
    rewrites: [agent.texts, workspace.texts],
    opening: history.every(({ author, undelivered }) => author === 'person' || undelivered),
    said: unanswered.map(({ text, content }) => agent.topics.find((topic) => topic === content.chosen) ?? text),
    sentFile: unanswered.some(({ content }) => content.attachments?.length || content.unreadable),
  };
}

import { handToPerson } from '../agent/tools/hand-to-person.ts';
import type { Exchange, Scenario, ScenarioFile, ScenarioStep } from '../contract/evals.ts';
import { type Choice, choicesOf, type MessageContent } from '../contract/message.ts';
import { GUARD_CHECKS, type Trace } from '../contract/trace.ts';
import { type Answer, agePractice, discardPractice, startPractice } from '../domain/conversations/practice.ts';
import { exchange } from '../pipeline/practice.ts';
import { isRestricted } from '../pipeline/restriction.ts';
import { DAY, HOUR, MINUTE } from '../platform/clock.ts';
import type { InWorkspace } from '../platform/database/database.ts';
import { fold } from '../platform/text.ts';
import { checkStep, missingChoice } from './checks.ts';
import { matterOf, type Stage } from './stage.ts';

export interface Played {
  exchanges: Exchange[];
  /** The notes and passages that the agent had for each exchange, unless they are restricted. For the judge. */
  contexts: (string | undefined)[];
  cost: number;
}

const UNITS: Record<string, number> = { m: MINUTE, h: HOUR, d: DAY };
const MIME_TYPES: Record<ScenarioFile['kind'], string> = {
  document: 'application/pdf',
  image: 'image/jpeg',
  sticker: 'image/webp',
  video: 'video/mp4',
  audio: 'audio/mpeg',
  voice: 'audio/ogg',
};

/** Plays the scenario once, in a practice conversation that is gone afterwards. */
export async function play(stage: Stage, scenario: Scenario): Promise<Played> {
  const { platform, pipeline, setup, agent, practice, signal } = stage;
  const inWorkspace: InWorkspace = (work) => platform.db.inWorkspace(setup.workspace.id, work);
  const { as, channel: imitates, name, lead, consultant, hiddenNumber, results } = scenario;
  const matterId = matterOf(stage, scenario)?.id;
  const start = {
    ...practice,
    agentId: agent.id,
    as,
    imitates,
    name,
    matterId,
    lead,
    consultant,
    hiddenNumber,
    results,
  };
  const run = await inWorkspace((tx) => startPractice(tx, platform.vault, start));

  const played: Played = { exchanges: [], contexts: [], cost: 0 };
  let waits: string[] = [];
  for (const [index, step] of scenario.steps.entries()) {
    const { wait, say, file, tap } = step;
    if (wait) {
      await inWorkspace((tx) => agePractice(tx, run, lengthOf(wait)));
      waits.push(wait);
    }
    if (!say && !file && !tap) continue;
    const offered = played.exchanges.findLast(offers)?.replies.flatMap(choicesOf) ?? [];
    const message = messageFor(step, offered);
    const asked = { step: index, waited: waits.join(' and ') || undefined, tapped: Boolean(tap), file };
    waits = [];
    if (!message) {
      const nothing = { replies: [], toolCalls: [], guard: [], handoff: false, teaser: false };
      played.exchanges.push({ ...asked, ...nothing, said: tap ?? '', checks: [missingChoice(tap ?? '', offered)] });
      break;
    }

    const answer = await exchange(platform, pipeline, run, message.text, { content: message.content, signal });
    stage.onSources?.(answer.sources);
    const restricted = isRestricted(setup, { role: as, matterId }, answer.sources);
    const heard = { ...asked, said: message.text, ...observed(answer, restricted), checks: [] };
    played.cost += answer.trace?.modelCalls.reduce((sum, { usage }) => sum + usage.cost, 0) ?? 0;
    played.contexts.push(restricted ? undefined : answer.trace?.context);
    played.exchanges.push({ ...heard, checks: checkStep(scenario, played.exchanges, heard) });
  }
  // One that was stopped is left, as a turn may still be at work on it.
  await inWorkspace((tx) => discardPractice(tx, run));
  return played;
}

const offers = ({ replies }: Exchange) => replies.some((part) => 'choices' in part);

const lengthOf = (wait: string) => Number.parseInt(wait, 10) * (UNITS[wait.replace(/[\d ]/g, '').charAt(0)] ?? 0);

/** What the channel would hand to Foyer. Undefined when the choice to tap is not on offer. */
function messageFor(
  { say = '', file, tap }: ScenarioStep,
  offered: Choice[],
): { text: string; content?: MessageContent } | undefined {
  if (file) {
    return { text: say, content: { attachments: [{ ...file, mimeType: MIME_TYPES[file.kind], opened: true }] } };
  }
  if (!tap) return { text: say };
  const choice = /^\d{1,2}$/.test(tap)
    ? offered[Number(tap) - 1]
    : (offered.find(({ label }) => fold(label) === fold(tap)) ??
      offered.find(({ label }) => fold(label).includes(fold(tap))));
  return choice && { text: choice.label, content: { chosen: choice.id } };
}

/** A report is read outside the app, so of a restricted turn it gets only what crossed the channel. */
function observed({ parts, teaser, trace, handedOff, error = fallenBack(trace) }: Answer, restricted: boolean) {
  const calls = trace?.toolCalls ?? [];
  const guard = trace?.checks.filter(({ name }) => GUARD_CHECKS.includes(name)) ?? [];
  const written = trace?.modelCalls.flatMap(({ text }) => text || []);
  return {
    // A teaser's link leads to a conversation that will be gone, and would differ in every run.
    replies: teaser ? parts.map((part) => ({ ...part, text: part.text.replace(/\S+$/, '[link]') })) : parts,
    toolCalls: restricted ? calls.map((call) => ({ ...call, input: {}, result: '(restricted)' })) : calls,
    guard,
    drafts: guard.length > 0 && !restricted ? written : undefined,
    handoff: handedOff || calls.some(({ name, failed }) => name === handToPerson.name && !failed),
    teaser,
    error: error && restricted ? 'The turn failed. Its cause may quote restricted material.' : error,
  };
}

/** A reply by the fallback says nothing of the model that is being tested. */
function fallenBack(trace: Pick<Trace, 'modelCalls'> | undefined): string | undefined {
  const [first, last] = [trace?.modelCalls[0], trace?.modelCalls.at(-1)];
  if (first?.connection === last?.connection) return undefined;
  const cause = trace?.modelCalls.find(({ error }) => error)?.error;
  return `The fallback "${last?.connection}" answered in place of "${first?.connection}". ${cause}`;
}

import { isDeepStrictEqual } from 'node:util';
import { Moved } from '../../agent/question.ts';
import type { ToolResult } from '../../connectors/tools/call.ts';
import type { OutsideTool } from '../../connectors/tools/connect.ts';
import type { ToolCall } from '../../contract/trace.ts';
import { audit } from '../../domain/audit/audit.ts';
import { holdsStill } from '../../domain/conversations/turns.ts';
import { endCall, type OpenCall, openCall, startProposed } from '../../domain/tools/calls.ts';
import { noteToolHealth } from '../../domain/tools/health.ts';
import type { InWorkspace, Tx } from '../../platform/database/database.ts';
import { newId } from '../../platform/ids.ts';
import type { Platform } from '../../platform/platform.ts';
import { fence, type Situation } from './situation.ts';

/** One attempt's calls to the outside. One that writes is recorded before and after, and so is never repeated. */
export interface Actions {
  /** Gives the result for the model, or throws it. */
  run(tool: OutsideTool, input: unknown): Promise<string>;
  runProposed(call: OpenCall): Promise<void>;
  hasRun(tool: OutsideTool, input: unknown): boolean;
  /** The writing calls that no reply has told of yet, those of earlier attempts included. */
  done(): ToolCall[];
}

export interface Gathering {
  /** Resolves when the person has had their time to write more. */
  over(): Promise<unknown>;
  /** Whether the turn goes ahead even if they have. */
  insists(): boolean;
}

const UNKNOWN =
  'The outcome is unknown: it may or may not have been done. Do not try again; say so and offer the team.';

export function actionsFor({ db }: Platform, situation: Situation, gathering: Gathering): Actions {
  const { setup, conversation, person, role, agent } = situation;
  const inWorkspace: InWorkspace = (work) => db.inWorkspace(setup.workspace.id, work);
  const made = situation.openCalls.filter(({ state }) => state !== 'proposed');
  const find = (tool: OutsideTool, input: unknown) =>
    made.find((call) => call.name === tool.name && isDeepStrictEqual(call.input, input));

  const log = async (tx: Tx, action: string, name: string, detail = {}) => {
    // A member's conversation is private, so the log does not point to it.
    const conversationId = conversation.mode === 'customer' ? conversation.id : undefined;
    if (!conversation.practice) await audit(tx, `agent ${agent.key}`, action, name, { conversationId, ...detail });
  };

  async function logResult(tx: Tx, action: string, { name }: OutsideTool, result: ToolResult) {
    await log(tx, action, name, { outcome: result.outcome });
    if (!conversation.practice) await noteToolHealth(tx, name, result);
  }

  async function call(tool: OutsideTool, callId: string, input: unknown): Promise<ToolResult> {
    const { practice } = conversation;
    if (practice) {
      return {
        outcome: 'done',
        text: practice.results?.[tool.name] ?? 'This is practice, so the tool was not really called.',
      };
    }
    const email = role === 'member' ? setup.members.get(person.memberId ?? '')?.email : undefined;
    const who = { role, name: person.name, phone: person.phones[0], email };
    return tool.call(input, { workspace: setup.workspace.slug, conversationId: conversation.id, callId, ...who });
  }

  /** Runs the call unless the conversation has moved on, in which case the attempt will not commit either. */
  async function write(tool: OutsideTool, open: OpenCall, begin: (tx: Tx) => Promise<unknown>) {
    await gathering.over();
    const begun = await inWorkspace(async (tx) => {
      const insist = made.length > 0 || gathering.insists();
      if (!(await holdsStill(tx, { ...fence(situation), insist })) || (await begin(tx)) === false) return false;
      await log(tx, 'tool.called', tool.name);
      return true;
    });
    if (!begun) return undefined;
    const result = await call(tool, open.id, open.input);
    const { outcome, text } = result;
    await inWorkspace(async (tx) => {
      await endCall(tx, open.id, outcome, text);
      await logResult(tx, 'tool.answered', tool, result);
    });
    made.push({ ...open, state: outcome, result: text });
    return made.at(-1);
  }

  return {
    async run(tool, input) {
      const open: OpenCall = {
        id: newId(),
        name: tool.name,
        input,
        state: 'running',
        result: null,
        speaker: null,
        at: Date.now(),
      };
      if (tool.readOnly && !tool.confirm) {
        const read = await call(tool, open.id, input);
        await inWorkspace((tx) => logResult(tx, 'tool.called', tool, read));
        if (read.outcome !== 'done') throw new Error(read.text);
        return read.text;
      }
      const ran = find(tool, input) ?? (await write(tool, open, (tx) => openCall(tx, conversation.id, open)));
      if (!ran) throw new Moved();
      const { result, failed } = asToolCall(ran);
      if (failed) throw new Error(result);
      return result;
    },
    async runProposed(proposed) {
      const tool = situation.tools.find(({ name }) => name === proposed.name);
      if (!tool) made.push({ ...proposed, state: 'failed', result: 'This tool is no longer available.' });
      else if (!(await write(tool, proposed, (tx) => startProposed(tx, proposed.id)))) throw new Moved();
    },
    hasRun: (tool, input) => find(tool, input) !== undefined,
    done: () => made.map(asToolCall),
  };
}

function asToolCall({ id, name, input, state, result }: OpenCall): ToolCall {
  if (state === 'done') return { id, name, input, result: result ?? '' };
  return { id, name, input, result: state === 'failed' ? (result ?? '') : UNKNOWN, failed: true };
}

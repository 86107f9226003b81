import type { ModelReply } from '../../connectors/models/model.ts';
import type { AgentConfig } from '../../contract/agent.ts';
import type { ToolCall } from '../../contract/trace.ts';
import { shorten } from '../../platform/text.ts';
import { showChoices } from './show-choices.ts';
import type { Staged, Tool } from './tool.ts';

const TOOLS: Tool[] = [showChoices];
const LONGEST_RESULT = 12_000;

export function toolsOf(agent: AgentConfig): Tool[] {
  return TOOLS.filter((tool) => tool === showChoices || agent.tools.includes(tool.name));
}

/** Never throws: a failure is a result that the model can read and mend. */
export async function runCall(call: ModelReply['calls'][number], tools: Tool[], staged: Staged): Promise<ToolCall> {
  try {
    const tool = tools.find(({ name }) => name === call.name);
    if (!tool) throw new Error(`There is no such tool. You have: ${tools.map(({ name }) => name).join(', ')}.`);
    return { ...call, result: shorten(await tool.run(call.input, staged), LONGEST_RESULT) };
  } catch (error) {
    return { ...call, result: shorten((error as Error).message, LONGEST_RESULT), failed: true };
  }
}

/** Whether the model has nothing to learn from the results of these calls. */
export function onlyStaged(calls: ToolCall[], tools: Tool[]): boolean {
  return calls.every((call) => !call.failed && tools.some(({ name, staged }) => staged && name === call.name));
}

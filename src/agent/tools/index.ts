import type { ModelReply } from '../../connectors/models/model.ts';
import type { ToolCall } from '../../contract/trace.ts';
import { shorten } from '../../platform/text.ts';
import { searchKnowledge } from '../knowledge.ts';
import { Moved, type Question, type Tool, type Work } from '../question.ts';
import { handToPerson } from './hand-to-person.ts';
import { crmLead, recruitmentHandoff } from './leads.ts';
import { showChoices } from './show-choices.ts';

const LONGEST_RESULT = 12_000;

export function toolsOf({ agent, person, knowledge, tools = [], nudging }: Question): Tool[] {
  if (nudging) return [];
  const listed = [crmLead, recruitmentHandoff].filter(({ name }) => agent.tools.includes(name));
  // Meta requires that every customer has a way to a human.
  const forCustomers = person.role === 'customer' ? [handToPerson, ...listed] : [];
  const builtIn = [showChoices, ...(knowledge ? [searchKnowledge] : []), ...forCustomers];
  return [...builtIn.filter(({ name }) => !tools.some((tool) => tool.name === name)), ...tools];
}

/** A failure is a result that the model can read and mend. */
export async function runCall(
  call: ModelReply['calls'][number],
  tools: Tool[],
  work: Work,
  question: Question,
): Promise<ToolCall> {
  try {
    const tool = tools.find(({ name }) => name === call.name);
    if (!tool) throw new Error(`There is no such tool. You have: ${tools.map(({ name }) => name).join(', ')}.`);
    if (work.ending && !tool.staged) {
      throw new Error('Not done: the person must first answer what they have been asked.');
    }
    const result = await tool.run(call.input, work, question);
    if (tool.trusted) work.verified.push(result);
    return { ...call, result: shorten(result, LONGEST_RESULT) };
  } catch (error) {
    if (error instanceof Moved) throw error;
    return { ...call, result: shorten((error as Error).message, LONGEST_RESULT), failed: true };
  }
}

/** Whether the model has nothing to learn from the results of these calls. */
export function onlyStaged(calls: ToolCall[], tools: Tool[]): boolean {
  return calls.every((call) => !call.failed && tools.some(({ name, staged }) => staged && name === call.name));
}

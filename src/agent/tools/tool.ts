import { z } from 'zod';
import type { ToolSpec } from '../../connectors/models/model.ts';
import type { Question, Tool, Work } from '../question.ts';

interface Definition<Input> extends Omit<Tool, 'inputSchema' | 'run'> {
  input: z.ZodType<Input>;
  run(input: Input, work: Work, question: Question): string | Promise<string>;
}

export function defineTool<Input>({ input, run, ...tool }: Definition<Input>): Tool {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(input, { target: 'draft-7' });
  return {
    ...tool,
    inputSchema: inputSchema as ToolSpec['inputSchema'],
    async run(given, work, question) {
      const parsed = input.safeParse(given);
      if (!parsed.success) throw new Error(`The arguments are not valid.\n${z.prettifyError(parsed.error)}`);
      return run(parsed.data, work, question);
    },
  };
}

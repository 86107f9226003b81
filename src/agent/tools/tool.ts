import { z } from 'zod';
import type { ToolSpec } from '../../connectors/models/model.ts';
import type { Question, Tool, Work } from '../question.ts';

interface Definition<Input> extends Omit<Tool, 'inputSchema' | 'run'> {
  input: z.ZodType<Input>;
  run(input: Input, work: Work, question: Question): string | Promise<string>;
}

/** A model's turn ends at its calls, so a reply that is to go with one must come before it. */
export const REPLY_FIRST = 'Write your whole reply first, in the same message as this call';

/** Bounds are generous, and only catch a model that runs wild. Shown, they would contradict the descriptions. */
function withoutBounds({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  for (const bound of ['minLength', 'maxLength', 'minItems', 'maxItems']) delete jsonSchema[bound];
}

export function defineTool<Input>({ input, run, ...tool }: Definition<Input>): Tool {
  const options = { target: 'draft-7', io: 'input', override: withoutBounds } as const;
  const { $schema: _, ...inputSchema } = z.toJSONSchema(input, options);
  return {
    ...tool,
    // Deleting keys leaves objects that are slow to write out, and this goes with every request.
    inputSchema: structuredClone(inputSchema) as ToolSpec['inputSchema'],
    async run(given, work, question) {
      const parsed = input.safeParse(given);
      if (!parsed.success) throw new Error(`The arguments are not valid.\n${z.prettifyError(parsed.error)}`);
      return run(parsed.data, work, question);
    },
  };
}

import { z } from 'zod';
import type { ToolSpec } from '../../connectors/models/model.ts';
import type { Choice } from '../../contract/message.ts';

/** What a turn's tools have recorded. It takes effect only when the reply is committed. */
export interface Staged {
  choices?: Choice[];
}

export interface Tool extends ToolSpec {
  /** It only records something, so a reply written beside the call needs no second model call. */
  staged: boolean;
  /** Gives what the model reads. Throws when the call cannot be carried out. */
  run(input: unknown, staged: Staged): Promise<string>;
}

interface Definition<Input> extends Omit<Tool, 'inputSchema' | 'run'> {
  input: z.ZodType<Input>;
  run(input: Input, staged: Staged): string | Promise<string>;
}

export function defineTool<Input>({ input, run, ...tool }: Definition<Input>): Tool {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(input, { target: 'draft-7' });
  return {
    ...tool,
    inputSchema: inputSchema as ToolSpec['inputSchema'],
    async run(given, staged) {
      const parsed = input.safeParse(given);
      if (!parsed.success) throw new Error(`The arguments are not valid.\n${z.prettifyError(parsed.error)}`);
      return run(parsed.data, staged);
    },
  };
}

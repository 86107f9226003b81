import { z } from 'zod';

/** A template that Meta has approved, and that needs nothing but its body's values. */
export const OfferedTemplate = z.object({
  name: z.string(),
  language: z.string(),
  category: z.string(),
  body: z.string(),
  parameters: z.array(z.string()).describe("The body's variables, in order."),
  named: z.boolean().describe('Its values are sent as a map, and not as a list.'),
});
export type OfferedTemplate = z.infer<typeof OfferedTemplate>;

/** The body as its reader sees it, given a value for each of `parameters`. A variable with none stays as it is. */
export function fillTemplate({ body, parameters }: OfferedTemplate, values: string[]): string {
  return body.replace(/\{\{\s*(\w+)\s*\}\}/g, (variable, name) => values[parameters.indexOf(name)] || variable);
}

/** The same values in the form in which they are sent. */
export function templateValues({ named, parameters }: OfferedTemplate, values: string[]) {
  return named ? Object.fromEntries(parameters.map((name, index) => [name, values[index] ?? ''])) : values;
}

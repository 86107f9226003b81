import { z } from 'zod';
import { WebAddress } from './basics.ts';

export const MAX_MCP_TOOLS = 100;
export const MAX_TOOL_DESCRIPTION = 4000;
const MAX_SCHEMA_LENGTH = 32_000;

/** An `{argument}` in a tool's address. */
export const URL_ARGUMENT = /\{([^{}]*)\}/g;

const ARGUMENT_NAME = /^[\w.-]{1,64}$/;

const Address = WebAddress.refine(
  (url) => /^https?:\/\/[^/\\?#{}@]+([/?]|$)/i.test(url),
  'Write the host in full, with no {argument} and no password. Put credentials in headers.',
);

const InputSchema = z
  .record(z.string(), z.unknown())
  .refine(({ type }) => type === 'object', 'Write a JSON Schema whose type is "object".')
  .refine(
    (schema) => JSON.stringify(schema).length <= MAX_SCHEMA_LENGTH,
    `Keep the schema within ${MAX_SCHEMA_LENGTH} characters.`,
  );

const OWN_HEADERS =
  /^(foyer-.*|idempotency-key|host|content-length|transfer-encoding|connection|keep-alive|upgrade|expect)$/i;

/** Every value is a secret. An empty one is not sent, so that a starter loads with no environment variables. */
const Headers = z
  .record(
    z.string(),
    z
      .string()
      .trim()
      .max(4000)
      .regex(/^[ -~]*$/, 'The value holds a line break or a stray character. Copy it again.')
      .default(''),
  )
  .superRefine((headers, context) => {
    const refuse = (message: string, ...path: string[]) => context.addIssue({ code: 'custom', message, path });
    const names = Object.keys(headers);
    if (names.length > 20) refuse('Use at most 20 headers.');
    for (const name of names) {
      if (!/^[\w-]{1,100}$/.test(name)) refuse('Name a header with letters, digits and "-", such as X-Api-Key.', name);
      if (OWN_HEADERS.test(name)) refuse('Foyer sets this header itself.', name);
    }
  });

const shared = {
  url: Address,
  headers: Headers.default({}),
  /** A few words on what it is about, such as "order status". */
  subject: z.string().trim().max(200).default(''),
  /** What the person is shown when asked to confirm, such as "Cancel the order". */
  label: z.string().trim().max(200).default(''),
  readOnly: z.boolean().default(false),
  /** Left out, a tool asks first unless it is read-only. */
  confirm: z.boolean().optional(),
  /** Its figures count as verified. */
  trusted: z.boolean().default(false),
  timeoutMs: z.number().int().min(100).max(60_000).default(10_000),
};

export const HttpToolSettings = z
  .strictObject({
    kind: z.literal('http'),
    ...shared,
    method: z
      .string()
      .toUpperCase()
      .pipe(z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']))
      .default('GET'),
    description: z.string().trim().min(1, 'Tell the model what the tool does.').max(MAX_TOOL_DESCRIPTION),
    input: InputSchema.default({ type: 'object', properties: {} }),
  })
  .superRefine(({ url, input: { required, properties } }, context) => {
    for (const name of Object.keys(properties ?? {}).filter((name) => !ARGUMENT_NAME.test(name))) {
      const message = `Models refuse the name "${name}". Use up to 64 Latin letters, digits, "_", "-" and ".".`;
      context.addIssue({ code: 'custom', path: ['input'], message });
    }
    for (const [written, name] of url.matchAll(URL_ARGUMENT)) {
      if (Array.isArray(required) && required.includes(name)) continue;
      const message = `The address holds ${written}, so list "${name}" under "required" in the input.`;
      context.addIssue({ code: 'custom', path: ['url'], message });
    }
  });
export type HttpToolSettings = z.infer<typeof HttpToolSettings>;

export const McpTool = z.strictObject({
  name: z.string().min(1).max(200),
  description: z.string().max(MAX_TOOL_DESCRIPTION).default(''),
  input: InputSchema.default({ type: 'object', properties: {} }),
  readOnly: z.boolean().default(false),
});
export type McpTool = z.infer<typeof McpTool>;

export const McpToolSettings = z.strictObject({
  kind: z.literal('mcp'),
  ...shared,
  /** As the operator accepted them. The server cannot change them later, and no turn waits for discovery. */
  tools: z
    .array(McpTool)
    .max(MAX_MCP_TOOLS)
    .refine((tools) => new Set(tools.map(({ name }) => name)).size === tools.length, 'List each tool once.')
    .default([]),
});
export type McpToolSettings = z.infer<typeof McpToolSettings>;

export const ToolSettings = z.discriminatedUnion('kind', [HttpToolSettings, McpToolSettings]);
export type ToolSettings = z.infer<typeof ToolSettings>;

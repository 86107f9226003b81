import { createHash } from 'node:crypto';
import { type Schema, validate } from '@cfworker/json-schema';
import type { McpTool, McpToolSettings, ToolSettings } from '../../contract/tool.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Outbound } from '../../platform/outbound.ts';
import { shorten } from '../../platform/text.ts';
import { type Caller, presentable, resultOfError, type ToolResult } from './call.ts';
import { callHttp, checkAddressArguments } from './http.ts';
import { schemaForModels } from './schema.ts';

/** A tool of the workspace's own. */
export interface OutsideTool {
  /** Legal for every model API. */
  name: string;
  label: string;
  subject: string;
  description: string;
  inputSchema: Record<string, unknown>;
  readOnly: boolean;
  confirm: boolean;
  trusted: boolean;
  /** What is wrong with the arguments, in words for the model. */
  check(input: unknown): string | undefined;
  /** Never throws, and never tries twice. */
  call(input: unknown, caller: Caller): Promise<ToolResult>;
}

type Arguments = Record<string, unknown>;

interface Definition extends McpTool {
  label: string;
  check(input: Arguments): string | undefined;
  call(input: Arguments, caller: Caller): Promise<ToolResult>;
}

const MAX_NAME = 64;
const MAX_FAULT = 1000;
/** A small schema can ask for billions of steps, and an MCP server's is a stranger's. */
const CHECKING = { shortCircuit: false, maxEvaluations: 100_000 };

/** The client library is large, and most workspaces never need it. */
const loadMcp = () => import('./mcp.ts');

/** Asks nothing of the other side. */
export function connectTools(key: string, settings: ToolSettings, outbound: Outbound): OutsideTool[] {
  if (settings.kind === 'http') {
    // Many services act on fields that the operator never meant to offer.
    const closed = { unevaluatedProperties: false, ...settings.input };
    return [
      outsideTool(settings, {
        ...settings,
        name: key,
        label: settings.label || inWords(key),
        check: (input) => checkAgainst(closed, input) ?? checkAddressArguments(settings, input),
        call: (input, caller) => callHttp(settings, outbound, input, caller),
      }),
    ];
  }
  return settings.tools.map((tool) =>
    outsideTool(settings, {
      ...tool,
      name: `${key}_${tool.name}`,
      label: mcpLabel(settings, tool),
      readOnly: settings.readOnly || tool.readOnly,
      check: (input) => checkAgainst(tool.input, input),
      call: async (input, caller) => (await loadMcp()).callMcp(settings, outbound, tool, input, caller),
    }),
  );
}

/** What the server offers now. Each `readOnly` is the server's own claim, for the operator to accept or not. */
export async function discoverTools(settings: McpToolSettings, outbound: Outbound): Promise<McpTool[]> {
  const { listMcpTools } = await loadMcp();
  try {
    return await listMcpTools(settings, outbound);
  } catch (error) {
    const cause = shorten(presentable((error as Error).message, settings), MAX_FAULT);
    throw new Refusal(`The MCP server's tools could not be read. ${cause}`);
  }
}

function outsideTool(settings: ToolSettings, definition: Definition): OutsideTool {
  const { name, label, description, readOnly } = definition;
  const check = (input: unknown) => definition.check(input as Arguments);
  return {
    name: legalName(name),
    label,
    subject: settings.subject || label,
    description: description || label,
    inputSchema: schemaForModels(definition.input),
    readOnly,
    confirm: settings.confirm ?? !readOnly,
    trusted: settings.trusted,
    check,
    async call(input, caller) {
      const fault = check(input);
      if (fault) return { outcome: 'failed', text: fault };
      const { outcome, text, unusable } = await definition.call(input as Arguments, caller).catch(resultOfError);
      // A tool that only reads has left nothing to be in doubt about.
      const settled = readOnly && outcome === 'unknown' ? 'failed' : outcome;
      return {
        outcome: settled,
        text: presentable(text, settings),
        ...((unusable || outcome === 'unknown') && { unusable: true }),
      };
    },
  };
}

function checkAgainst({ $schema, ...schema }: Record<string, unknown>, input: unknown): string | undefined {
  // The numbered drafts would ignore `unevaluatedProperties`, so they are read as the next, which is all but the same.
  const defaultDraft = /draft-0|2019-09/.test(String($schema)) ? '2019-09' : '2020-12';
  try {
    const { valid, errors } = validate(input, schema as Schema, { defaultDraft, ...CHECKING });
    if (valid) return undefined;
    const faults = errors
      .filter(({ keyword }) => keyword !== 'false' && keyword !== 'properties')
      .map(({ instanceLocation, error }) => `${decodeURI(instanceLocation).slice(2) || 'arguments'}: ${error}`);
    return shorten(['The arguments are not valid.', ...faults].join('\n'), MAX_FAULT);
  } catch (error) {
    return shorten(`The arguments could not be checked against the schema. ${(error as Error).message}`, MAX_FAULT);
  }
}

/** A name that had to change ends in a digest of the original, so that two never become one. */
function legalName(name: string): string {
  const legal = name.replace(/[^\w-]/g, '_').replace(/^(?![a-z_])/i, '_');
  if (legal === name && name.length <= MAX_NAME) return name;
  const digest = createHash('sha256').update(name).digest('hex').slice(0, 8);
  return `${legal.slice(0, MAX_NAME - digest.length - 1)}_${digest}`;
}

/** One label cannot say which of several tools is about to run. */
function mcpLabel({ label, tools }: McpToolSettings, { name }: McpTool): string {
  if (!label) return inWords(name);
  return tools.length === 1 ? label : `${label}: ${inWords(name)}`;
}

function inWords(name: string): string {
  const spaced = name.replace(/[_.-]+|(?<=[a-z])(?=[A-Z])/g, ' ').trim();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1).toLowerCase();
}

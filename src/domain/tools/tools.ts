import { BUILT_IN_TOOLS } from '../../contract/agent.ts';
import { ToolSettings } from '../../contract/tool.ts';
import { Refusal } from '../../platform/errors.ts';
import { type ConnectionRow, connectionsOf } from '../connections/connections.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    tools: ConnectionRow<ToolSettings>;
  }
}

const tools = connectionsOf('tool', ToolSettings);

export const listTools = tools.list;

export const saveTool: typeof tools.save = async (tx, vault, actor, key, patch) => {
  if (BUILT_IN_TOOLS.includes(key)) throw new Refusal(`"${key}" is a built-in tool. Give yours another key.`);
  await tools.save(tx, vault, actor, key, patch);
};

import type { ToolResult } from '../../connectors/tools/call.ts';
import type { Tx } from '../../platform/database/database.ts';
import { raiseAlert, resolveAlert } from '../alerts/alerts.ts';

/** A refusal, such as of an unknown order, is the service at work. Its answer may be about a person, so is left out. */
export async function noteToolHealth(tx: Tx, name: string, { unusable }: ToolResult): Promise<void> {
  if (!unusable) return resolveAlert(tx, 'tool-failing', name);
  const text = `The tool "${name}" gave no usable answer. To see why, try a call on its page.`;
  await raiseAlert(tx, { kind: 'tool-failing', subject: name, text });
}

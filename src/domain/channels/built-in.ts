import type { ChannelSettings } from '../../contract/channel.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Vault } from '../../platform/vault.ts';
import { seal } from '../connections/secrets.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';

/** The ID of the panel or of a playground, which nobody sets up: each is made when first used. */
export async function builtInChannel(
  tx: Tx,
  vault: Vault,
  settings: Extract<ChannelSettings, { kind: 'panel' | 'playground' }>,
): Promise<string> {
  // No key of the workspace's own can hold a colon.
  const key = `${settings.kind}:${'imitates' in settings ? settings.imitates : 'app'}`;
  const find = () => tx.selectFrom('channels').select('id').where('key', '=', key).executeTakeFirst();
  const known = (await find()) ?? (await reviseSettings(tx).then(find));
  if (known) return known.id;
  const row = { key, enabled: true, ...seal(tx, vault, settings) };
  return (await tx.insertInto('channels').values(row).returning('id').executeTakeFirstOrThrow()).id;
}

import { COMMAND_LINE } from '../domain/audit/audit.ts';
import { type AppliedFile, applyWorkspaceFile } from '../domain/workspaces/apply.ts';
import { askServer } from './control-file.ts';
import { nameDatabase } from './database.ts';
import type { Settings } from './settings.ts';
import { withPlatform } from './with-platform.ts';
import { readWorkspaceWithEvals } from './workspace-file.ts';

export async function apply(settings: Settings, path: string): Promise<void> {
  const file = await readWorkspaceWithEvals(path);
  const served = await askServer<AppliedFile>(settings.dataDir, 'apply', file);
  const { changes } =
    served ??
    (await withPlatform(settings, ({ db, vault }) =>
      db.transaction((tx) => applyWorkspaceFile(tx, vault, COMMAND_LINE, file)),
    ));
  console.log(changes.length > 0 ? changes.join('\n') : `${file.slug} is already as the file says.`);
  // In the wrong folder it has just made a database, and would otherwise seem to have worked.
  if (!served) console.log(`No server runs on this data folder, so this went straight to ${nameDatabase(settings)}.`);
}

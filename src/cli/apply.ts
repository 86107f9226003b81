import { COMMAND_LINE } from '../domain/audit/audit.ts';
import { type AppliedFile, applyWorkspaceFile } from '../domain/workspaces/apply.ts';
import { askServer } from './control-file.ts';
import type { Settings } from './settings.ts';
import { withPlatform } from './with-platform.ts';
import { readWorkspaceWithEvals } from './workspace-file.ts';

export async function apply(settings: Settings, path: string): Promise<void> {
  const file = await readWorkspaceWithEvals(path);
  const { changes } =
    (await askServer<AppliedFile>(settings.dataDir, 'apply', file)) ??
    (await withPlatform(settings, ({ db, vault }) =>
      db.transaction((tx) => applyWorkspaceFile(tx, vault, COMMAND_LINE, file)),
    ));
  console.log(changes.length > 0 ? changes.join('\n') : `${file.slug} is already as the file says.`);
}

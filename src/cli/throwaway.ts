import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { WorkspaceFile } from '../contract/workspace-file.ts';
import { COMMAND_LINE } from '../domain/audit/audit.ts';
import { applyWorkspaceFile } from '../domain/workspaces/apply.ts';
import { createPipeline, type Pipeline } from '../pipeline/pipeline.ts';
import type { Platform } from '../platform/platform.ts';
import { removeAtExit } from './leftovers.ts';
import type { Settings } from './settings.ts';
import { withPlatform } from './with-platform.ts';

export interface Throwaway {
  platform: Platform;
  pipeline: Pipeline;
  workspaceId: string;
}

/** The file's workspace, running, for practice. It never touches the real database, even when `DATABASE_URL` is set. */
export function withThrowaway<Result>(
  settings: Settings,
  file: WorkspaceFile,
  work: (throwaway: Throwaway) => Promise<Result>,
): Promise<Result> {
  // It will hold the file's secrets and documents, so its removal is arranged before it is made.
  const dataDir = join(tmpdir(), `foyer-${crypto.randomUUID()}`);
  removeAtExit(dataDir);
  const own = { ...settings, dataDir, databaseUrl: undefined, logLevel: 'error' };
  return withPlatform(own, async (platform) => {
    const { db, vault } = platform;
    const { workspaceId } = await db.transaction((tx) => applyWorkspaceFile(tx, vault, COMMAND_LINE, file));
    const pipeline = createPipeline(platform, settings.publicUrl ?? '');
    pipeline.start();
    return work({ platform, pipeline, workspaceId }).finally(pipeline.stop);
  });
}

import type { WorkspaceFile } from '../../contract/workspace-file.ts';
import type { Applying } from '../workspaces/applying.ts';

export async function applyLeadSections(_applying: Applying, _file: WorkspaceFile): Promise<void> {}

import { createContext, use } from 'react';
import type { Account, Membership } from '../../src/contract/api/accounts.ts';
import { isAtLeast } from '../../src/contract/api/endpoint.ts';
import type { Role } from '../../src/contract/workspace.ts';

export const WorkspaceContext = createContext<(Membership & { account: Account }) | null>(null);

/** The workspace on the screen, and who the viewer is in it. */
export function useWorkspace() {
  const workspace = use(WorkspaceContext);
  if (!workspace) throw new Error('This screen is not under the workspace route.');
  return { ...workspace, can: (needed: Role) => isAtLeast(workspace.role, needed) };
}

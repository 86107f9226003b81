import type { Account } from '../../contract/api/accounts.ts';
import { WorkspaceSettings } from '../../contract/workspace.ts';
import { WorkspaceFile } from '../../contract/workspace-file.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Vault } from '../../platform/vault.ts';
import { listAgents } from '../agents/agents.ts';
import { audit } from '../audit/audit.ts';
import { listModels } from '../models/models.ts';
import { createWorkspace } from './lifecycle.ts';
import { fieldsOf } from './patch.ts';
import { withoutSecrets } from './secrets.ts';
import { getWorkspace } from './workspaces.ts';

/** A copy is for another business: it gets no secrets, members, channels or conversations, and starts in canary. */
export async function copyWorkspace(source: Tx, vault: Vault, owner: Account, naming: { name: string; slug: string }) {
  const workspace = await getWorkspace(source);
  const models = (await listModels(source, vault)).map(({ key, settings }) => [key, withoutSecrets(settings)]);
  const agents = (await listAgents(source))
    .filter(({ enabled }) => enabled)
    .map(({ key, settings, published }) => [key, { ...settings, ...published, rollout: 'canary', canary: [] }]);
  const file = WorkspaceFile.parse({
    ...fieldsOf(workspace, WorkspaceSettings),
    ...naming,
    models: Object.fromEntries(models),
    agents: Object.fromEntries(agents),
  });
  await audit(source, owner.email, 'workspace.copied', workspace.slug, { to: naming.slug });
  await createWorkspace(source, vault, owner, file);
}

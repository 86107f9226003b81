import type { Account } from '../../contract/api/accounts.ts';
import { DocumentFields } from '../../contract/knowledge.ts';
import { WorkspaceSettings } from '../../contract/workspace.ts';
import { WorkspaceFile } from '../../contract/workspace-file.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Vault } from '../../platform/vault.ts';
import { type Agent, listAgents } from '../agents/agents.ts';
import { audit } from '../audit/audit.ts';
import { withoutSecrets } from '../connections/secrets.ts';
import { isFromConversation } from '../evals/from-conversation.ts';
import { wholeSuite } from '../evals/scenarios.ts';
import { loadDocuments, loadHeads } from '../knowledge/documents.ts';
import { CUSTOMER, mayRead } from '../knowledge/readers.ts';
import { listModels } from '../models/models.ts';
import { listTools } from '../tools/tools.ts';
import { createWorkspace } from './lifecycle.ts';
import { fieldsOf } from './patch.ts';
import { getWorkspace } from './workspaces.ts';

/** A copy is for another business, so it takes only what is named here: no secrets, people, channels or conversations. */
export async function copyWorkspace(source: Tx, vault: Vault, owner: Account, naming: { name: string; slug: string }) {
  const workspace = await getWorkspace(source);
  const agents = (await listAgents(source)).filter(({ enabled }) => enabled);
  const file = WorkspaceFile.parse({
    ...fieldsOf(workspace, WorkspaceSettings),
    ...naming,
    members: [{ email: owner.email, role: 'owner' }],
    models: copyConnections(await listModels(source, vault)),
    tools: copyConnections(await listTools(source, vault)),
    agents: Object.fromEntries(agents.map((agent) => [agent.key, copyAgent(agent, owner)])),
    knowledge: await copyKnowledge(source),
    scenarios: await copyScenarios(source, agents),
  });
  // One client's admins read this log, so it does not name the next.
  await audit(source, owner.email, 'workspace.copied', workspace.slug);
  await createWorkspace(source, vault, owner, file);
}

function copyConnections(connections: { key: string; settings: object }[]): object {
  return Object.fromEntries(connections.map(({ key, settings }) => [key, withoutSecrets(settings)]));
}

function copyAgent({ settings, published }: Agent, owner: Account): object {
  const escalation = { ...published.escalation, assignee: published.escalation.assignee && owner.email };
  return { ...settings, ...published, escalation, rollout: 'canary', canary: [], members: undefined };
}

/** Whoever copies need not be a member, so they get what customers may read. Nobody has verified it for the copy. */
async function copyKnowledge(source: Tx): Promise<object[]> {
  const ids = (await loadHeads(source)).filter((head) => mayRead(CUSTOMER, head)).map(({ id }) => id);
  const documents = await loadDocuments(source, 'id', ids);
  return documents.map((document) => ({ ...fieldsOf(document, DocumentFields), key: document.key, verified: false }));
}

/** A member's scenario may quote knowledge that the copy does not get. */
async function copyScenarios(source: Tx, agents: Agent[]): Promise<object> {
  const suites: Record<string, object[]> = {};
  for (const agent of agents) {
    suites[agent.key] = (await wholeSuite(source, agent)).filter(
      (scenario) => scenario.as === 'customer' && !scenario.matter && !isFromConversation(scenario),
    );
  }
  return suites;
}

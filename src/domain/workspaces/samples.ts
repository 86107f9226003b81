import { isDeepStrictEqual } from 'node:util';
import type { Scenario } from '../../contract/evals.ts';
import type { WorkspaceFile } from '../../contract/workspace-file.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Vault } from '../../platform/vault.ts';
import { listAgents } from '../agents/agents.ts';
import { listConsultants, saveConsultant } from '../consultants/consultants.ts';
import { listScenarios, removeScenario } from '../evals/scenarios.ts';
import { loadDocuments, loadHeads } from '../knowledge/documents.ts';
import { deleteDocument } from '../knowledge/editing.ts';
import { editorOf, mayRead, readerOf } from '../knowledge/readers.ts';
import { listMatters, mattersOf, saveMatter } from '../matters/matters.ts';
import { listMembers, type Member } from '../members/members.ts';
import { removeMember } from '../members/roster.ts';
import { listTools, saveTool } from '../tools/tools.ts';
import { reviseSettings } from './workspaces.ts';

/** What the starters hold of their made-up businesses. */
export interface Originals {
  files: WorkspaceFile[];
  scenarios: Scenario[];
}

/** Nothing marks a sample: it is whatever still reads as in a starter, so an edited one is the workspace's own. */
export async function findSamples(tx: Tx, vault: Vault, by: Member, { files }: Originals) {
  const allMatters = await listMatters(tx);
  const documents = await sampleDocuments(tx, files);
  const others = (await loadHeads(tx)).filter((head) => !documents.some(({ id }) => id === head.id));
  const inStarter = (isIn: (file: WorkspaceFile) => boolean) => files.some(isIn);
  return {
    documents: documents.filter((document) => document.enabled && mayRead(readerOf(allMatters, by), document)),
    matters: mattersOf(allMatters, by.id).filter(
      ({ id, key, name }) =>
        inStarter(({ matters }) => matters.some((each) => each.key === key && each.name === name)) &&
        !others.some(({ matterId }) => matterId === id),
    ),
    consultants: (await listConsultants(tx)).filter(({ key, name }) =>
      inStarter(({ consultants }) => consultants[key]?.name === name),
    ),
    tools: (await listTools(tx, vault)).filter(
      ({ key, enabled, settings }) => enabled && inStarter(({ tools }) => tools[key]?.url === settings.url),
    ),
    members: (await listMembers(tx)).filter(
      ({ id, email, role, enabled }) =>
        enabled &&
        id !== by.id &&
        role !== 'owner' &&
        inStarter(({ members }) => members.some((each) => each.email === email)),
    ),
  };
}

async function sampleDocuments(tx: Tx, files: WorkspaceFile[]) {
  const originals = files.flatMap(({ knowledge }) => knowledge);
  const keys = originals.map(({ key }) => key);
  const stored = await loadDocuments(tx, 'key', keys);
  return stored.filter(({ key, text }) => originals.some((each) => each.key === key && each.text === text));
}

export async function removeSamples(tx: Tx, vault: Vault, by: Member, originals: Originals): Promise<void> {
  await reviseSettings(tx);
  const { documents, matters, consultants, members, tools } = await findSamples(tx, vault, by, originals);
  const editor = editorOf(await listMatters(tx), by);
  for (const { id } of documents) await deleteDocument(tx, editor, id);
  for (const { key } of matters) await saveMatter(tx, by.email, key, { enabled: false, members: [] });
  for (const { key } of consultants) await saveConsultant(tx, by.email, key, { enabled: false });
  for (const { key } of tools) await saveTool(tx, vault, by.email, key, { enabled: false });
  for (const { id } of members) await removeMember(tx, by, id);
}

export async function removeSampleScenarios(tx: Tx, member: Member, { scenarios }: Originals): Promise<void> {
  for (const agent of await listAgents(tx)) {
    for (const scenario of await listScenarios(tx, { agent, member })) {
      const isSample = scenarios.some((each) => isDeepStrictEqual(asStored(each), asStored(scenario)));
      if (isSample) await removeScenario(tx, { agent, member }, scenario.key);
    }
  }
}

const asStored = (scenario: Scenario): unknown => JSON.parse(JSON.stringify(scenario));

import { Document } from 'yaml';
import { DocumentFields } from '../../contract/knowledge.ts';
import { WorkspaceSettings } from '../../contract/workspace.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Vault } from '../../platform/vault.ts';
import { type Agent, listAgents } from '../agents/agents.ts';
import { isConnection, listChannels } from '../channels/channels.ts';
import { secretsOf } from '../connections/secrets.ts';
import { listConsultants } from '../consultants/consultants.ts';
import { getCrm, getRecruiter } from '../crm/settings.ts';
import { listScenarios, withoutDefaults } from '../evals/scenarios.ts';
import { listWebhooks } from '../events/webhooks.ts';
import { loadDocuments, loadHeads } from '../knowledge/documents.ts';
import { mayRead, type Reader, readerOf } from '../knowledge/readers.ts';
import { listMatters, mattersOf } from '../matters/matters.ts';
import type { Member } from '../members/members.ts';
import { listModels } from '../models/models.ts';
import { listTools } from '../tools/tools.ts';
import { fieldsOf } from './patch.ts';
import { getWorkspace } from './workspaces.ts';

const PREFACE = ` Secrets are not in this file. Set each variable that it names before you apply it: an unset one clears its secret.
 Also left out: drafts, conversations, where alerts go, message rates, matters that you are not in,
 and agents and unused connections that are switched off.`;

/** Stands in for a secret, so that it is told apart from people's text. */
class Variable {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }
}

type NameVariable = (...words: string[]) => Variable;

/** The workspace as a workspace file, with only the matters, documents and scenarios that this member may see. */
export async function exportWorkspace(tx: Tx, vault: Vault, by: Member): Promise<string> {
  const workspace = await getWorkspace(tx);
  const matters = mattersOf(await listMatters(tx), by.id);
  const variable = variableNamer();
  const masked = (section: string, key: string, settings: object) => {
    const mask = (secrets: object): object =>
      Object.fromEntries(
        Object.entries(secrets).map(([name, value]) => [
          name,
          typeof value === 'object' ? mask(value) : variable(section, key, name),
        ]),
      );
    return { ...settings, ...mask(secretsOf(settings)) };
  };

  const agents = (await listAgents(tx)).filter(({ enabled }) => enabled);
  const connections = await listModels(tx, vault);
  const used = [
    ...[workspace.embeddings, workspace.transcription],
    ...agents.map(({ published }) => published.model),
    ...connections.map(({ settings }) => settings.fallback),
  ];
  const models = connections.filter(({ key, enabled }) => enabled || used.includes(key));
  const isGiven = (key: string) => agents.some(({ published }) => published.tools.includes(key));
  const tools = (await listTools(tx, vault)).filter(({ key, enabled }) => enabled || isGiven(key));
  const webhooks = (await listWebhooks(tx, vault)).filter(({ enabled }) => enabled);
  const members = await exportMembers(tx, variable);
  const channels = (await listChannels(tx, vault)).flatMap(({ key, enabled, agentId, settings }) => {
    const agent = agents.find(({ id }) => id === agentId)?.key;
    return enabled && agent && isConnection(settings) ? [{ key, settings: { ...settings, agent } }] : [];
  });

  return toYaml({
    slug: workspace.slug,
    name: workspace.name,
    ...fieldsOf(workspace, WorkspaceSettings),
    members: members.map(({ id, ...member }) => member),
    models: byKey(models, ({ key, settings }) => masked('model', key, settings)),
    tools: byKey(tools, ({ key, settings }) => masked('tool', key, settings)),
    agents: byKey(agents, (agent) => exportAgent(agent, members)),
    channels: byKey(channels, ({ key, settings }) => masked('channel', key, settings)),
    crm: await exportCrm(tx, vault, variable),
    consultants: byKey(await listConsultants(tx), ({ id, key, ...settings }) => settings),
    webhooks: byKey(webhooks, ({ key, settings }) => masked('webhook', key, settings)),
    recruiter: (await getRecruiter(tx)) ?? undefined,
    matters: matters.map(({ key, name, restricted, memberIds }) => ({
      key,
      name,
      restricted,
      members: members.filter(({ id }) => memberIds.includes(id)).map(({ email }) => email),
    })),
    knowledge: await exportKnowledge(tx, readerOf(matters, by)),
    scenarios: await exportScenarios(tx, agents, by),
  });
}

function byKey<Item extends { key: string }>(items: Item[], entryOf: (item: Item) => object): object {
  return Object.fromEntries(items.map((item) => [item.key, entryOf(item)]));
}

/** A file may not name a member who has since been removed. */
function exportAgent({ settings, published }: Agent, members: { email: string }[]): object {
  const isMember = (named?: string) => members.some(({ email }) => email === named);
  const { assignee } = published.escalation;
  const escalation = { ...published.escalation, assignee: isMember(assignee) ? assignee : undefined };
  return { ...settings, members: settings.members?.filter(isMember), ...published, escalation };
}

async function exportMembers(tx: Tx, variable: NameVariable) {
  const members = await tx
    .selectFrom('members')
    .select(({ selectFrom, exists }) => [
      'id',
      'email',
      'name',
      'role',
      selectFrom('identities')
        .innerJoin('people', 'people.id', 'personId')
        .select('value')
        .whereRef('memberId', '=', 'members.id')
        .where('kind', '=', 'phone')
        .limit(1)
        .as('phone'),
      exists(selectFrom('apiKeys').whereRef('memberId', '=', 'members.id').where('fromFile', '=', true)).as('hasKey'),
    ])
    .where('enabled', '=', true)
    .orderBy('email')
    .execute();
  return members.map(({ phone, hasKey, ...member }) => ({
    ...member,
    phone: phone ?? undefined,
    apiKey: hasKey ? variable('member', member.email, 'apiKey') : undefined,
  }));
}

async function exportCrm(tx: Tx, vault: Vault, variable: NameVariable): Promise<object | undefined> {
  const crm = await getCrm(tx, vault);
  if (crm.kind === 'none') return undefined;
  return { ...crm, apiKey: variable('crm', 'apiKey'), secretKey: variable('crm', 'secretKey') };
}

async function exportKnowledge(tx: Tx, reader: Reader): Promise<object[]> {
  const ids = (await loadHeads(tx)).filter((head) => mayRead(reader, head)).map(({ id }) => id);
  return (await loadDocuments(tx, 'id', ids))
    .sort((a, b) => a.key.localeCompare(b.key))
    .map((document) => ({
      key: document.key,
      verified: document.verifiedAt !== null,
      ...fieldsOf(document, DocumentFields),
      matter: document.matter ?? undefined,
    }));
}

async function exportScenarios(tx: Tx, agents: Agent[], member: Member): Promise<object> {
  const suites: Record<string, object[]> = {};
  for (const agent of agents) {
    const suite = await listScenarios(tx, { agent, member });
    if (suite.length > 0) suites[agent.key] = suite.map(withoutDefaults);
  }
  return suites;
}

/** Such as CHANNEL_SALES_ACCESS_TOKEN. "a-b" and "a_b" must not share one, or a secret would go to the other's host. */
function variableNamer(): NameVariable {
  const taken = new Set<string>();
  return (...words) => {
    const parted = words.join('_').replace(/([a-z])([A-Z])/g, '$1_$2');
    const plain = parted.replace(/\W/g, '_').toUpperCase();
    let name = plain;
    for (let count = 2; taken.has(name); count++) name = `${plain}_${count}`;
    taken.add(name);
    return new Variable(name);
  };
}

function toYaml(file: object): string {
  function replace(_key: unknown, value: unknown): unknown {
    if (value instanceof Variable) return `\${${value.name}:-}`;
    // Exactly what would be read as a variable: elsewhere the second "$" would stay.
    return typeof value === 'string' ? value.replace(/\$\{\w+(?::-[^}]*)?\}/g, (written) => `$${written}`) : value;
  }
  const document = new Document(file, replace, { aliasDuplicateObjects: false });
  document.commentBefore = PREFACE;
  return document.toString({ lineWidth: 0 });
}

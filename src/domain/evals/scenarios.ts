import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'yaml';
import { MAX_SCENARIOS, Scenario } from '../../contract/evals.ts';
import type { Tx } from '../../platform/database/database.ts';
import { type Json, toJson } from '../../platform/database/tables.ts';
import { Refusal } from '../../platform/errors.ts';
import { readYaml } from '../../platform/yaml.ts';
import type { Agent } from '../agents/agents.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { listMatters, mattersOf } from '../matters/matters.ts';
import type { Member } from '../members/members.ts';

interface WrittenScenario {
  yaml: string;
  scenario: Scenario;
}

declare module '../../platform/database/tables.ts' {
  interface Tables {
    scenarios: { agentId: string; key: string; yaml: string; scenario: Json<Scenario>; enabled: boolean };
  }
}

/** A member at work on an agent's evals. */
export interface Author {
  agent: Agent;
  member: Member;
}

const ofAgent = (tx: Tx, { id }: Agent) =>
  tx.selectFrom('scenarios').where('agentId', '=', id).where('enabled', '=', true);

/** All that a run must cover, whoever may read it. A scenario on a matter that is switched off, or absent, rests. */
export async function wholeSuite(tx: Tx, agent: Agent): Promise<Scenario[]> {
  const rows = await ofAgent(tx, agent).select('scenario').orderBy('key').execute();
  const open = (await listMatters(tx)).filter(({ enabled }) => enabled).map(({ key }) => key);
  return rows.map(({ scenario }) => Scenario.parse(scenario)).filter(({ matter }) => !matter || open.includes(matter));
}

/** What is said about a matter is for its members. No role grants it. */
async function readableBy(tx: Tx, member: Member): Promise<(scenario: Scenario) => boolean> {
  const own = mattersOf(await listMatters(tx), member.id).map(({ key }) => key);
  return ({ matter }) => !matter || own.includes(matter);
}

export async function listScenarios(tx: Tx, { agent, member }: Author): Promise<Scenario[]> {
  return (await wholeSuite(tx, agent)).filter(await readableBy(tx, member));
}

export async function getScenario(tx: Tx, { agent, member }: Author, key: string): Promise<WrittenScenario> {
  const found = await ofAgent(tx, agent).select(['yaml', 'scenario']).where('key', '=', key).executeTakeFirst();
  if (found && (await readableBy(tx, member))(found.scenario)) return found;
  throw new Refusal(`There is no scenario "${key}".`, 'not-found');
}

/** Any other change to this agent's scenarios waits for this transaction. Gives the keys that are taken. */
export async function lockSuite(tx: Tx, agent: Agent): Promise<string[]> {
  await tx.lock(`scenarios ${agent.id}`);
  tx.signal('evals');
  return (await ofAgent(tx, agent).select('key').execute()).map(({ key }) => key);
}

export async function saveScenario(tx: Tx, author: Author, yaml: string, replaces?: string): Promise<string> {
  const { agent, member } = author;
  const scenario = readYaml(Scenario, { name: 'scenario', text: yaml });
  const { key, matter } = scenario;
  if (!(await readableBy(tx, member))(scenario)) throw new Refusal(`You are in no matter "${matter}".`);
  const taken = (await lockSuite(tx, agent)).filter((each) => each !== replaces);
  if (taken.includes(key)) throw new Refusal(`There is already a scenario "${key}". Choose another key.`, 'conflict');
  if (replaces) await drop(tx, author, replaces);
  await insert(tx, agent, taken, [{ yaml, scenario }]);
  await audit(tx, member.email, replaces ? 'scenario.changed' : 'scenario.added', key, { agent: agent.key });
  return key;
}

export async function removeScenario(tx: Tx, author: Author, key: string): Promise<void> {
  await lockSuite(tx, author.agent);
  await drop(tx, author, key);
  await audit(tx, author.member.email, 'scenario.deleted', key, { agent: author.agent.key });
}

/** A key that is taken keeps its scenario, so that nobody's edits are lost. */
export async function importScenarios(tx: Tx, { agent, member }: Author, suite: Scenario[]) {
  const taken = await lockSuite(tx, agent);
  const fresh = suite.filter(({ key }) => !taken.includes(key)).filter(await readableBy(tx, member));
  const written = fresh.map((scenario) => ({ scenario, yaml: toYaml(scenario) }));
  await insert(tx, agent, taken, written);
  if (fresh.length > 0) await audit(tx, member.email, 'scenario.imported', agent.key, { added: fresh.length });
  return { added: fresh.length, leftOut: suite.length - fresh.length };
}

/** From a workspace file. Without a scenario, the one with this key is switched off. */
export async function applyScenario(tx: Tx, actor: Actor, agent: Agent, key: string, scenario?: Scenario) {
  const others = (await lockSuite(tx, agent)).filter((each) => each !== key);
  const saved = await ofAgent(tx, agent).select('scenario').where('key', '=', key).executeTakeFirst();
  // One that comes back unchanged in an export keeps its author's comments.
  if (isDeepStrictEqual(saved?.scenario, scenario)) return;
  if (scenario) {
    await insert(tx, agent, others, [{ scenario, yaml: toYaml(scenario) }]);
  } else {
    await tx
      .updateTable('scenarios')
      .set({ enabled: false })
      .where('agentId', '=', agent.id)
      .where('key', '=', key)
      .execute();
  }
  await audit(tx, actor, saved ? 'scenario.changed' : 'scenario.added', key, { agent: agent.key });
}

export function toYaml(scenario: Partial<Scenario>): string {
  return stringify(withoutDefaults(scenario), { lineWidth: 0, aliasDuplicateObjects: false });
}

/** As a person would write it: without what goes without saying. */
export function withoutDefaults(scenario: Partial<Scenario>): object {
  const said = Object.entries(scenario).filter(
    ([name, value]) => !isDeepStrictEqual(value, Scenario.shape[name as keyof Scenario].safeParse(undefined).data),
  );
  return Object.fromEntries(said);
}

async function drop(tx: Tx, author: Author, key: string): Promise<void> {
  await getScenario(tx, author, key);
  await tx.deleteFrom('scenarios').where('agentId', '=', author.agent.id).where('key', '=', key).execute();
}

async function insert(tx: Tx, agent: Agent, taken: string[], added: WrittenScenario[]): Promise<void> {
  if (taken.length + added.length > MAX_SCENARIOS) {
    throw new Refusal(`An agent can have at most ${MAX_SCENARIOS} scenarios.`);
  }
  for (const { yaml, scenario } of added) {
    const content = { yaml, scenario: toJson(scenario), enabled: true };
    await tx
      .insertInto('scenarios')
      .values({ agentId: agent.id, key: scenario.key, ...content })
      .onConflict((conflict) => conflict.columns(['agentId', 'key']).doUpdateSet(content))
      .execute();
  }
}

import { type AgentConfig, AgentSettings, shareOf } from '../../contract/agent.ts';
import type { Gate } from '../../contract/api/rollout.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { type Agent, listAgents, pickAgent, saveAgent } from '../agents/agents.ts';
import { differences } from '../agents/differences.ts';
import { type Actor, audit } from '../audit/audit.ts';
import type { Member } from '../members/members.ts';
import { fieldsOf, type Patch } from '../workspaces/patch.ts';
import { greenRun } from './green-run.ts';
import { liveTest } from './live-test.ts';

const GUARDED: string[] = ['instructions', 'memberInstructions', 'tools', 'model'] satisfies (keyof AgentConfig)[];
const UNGUARDED: Gate = { open: true, steps: [] };

/** Whoever asks to pass. An owner's `override` is their reason for passing a gate that is shut. */
export interface Passer {
  member: Member;
  override?: string;
}

export async function gateToWiden(tx: Tx, agent: Agent): Promise<Gate> {
  const test = await liveTest(tx, agent);
  const steps = [await greenRun(tx, agent, agent.published), ...test.steps];
  return { ...test, steps, open: steps.every(({ done }) => done) };
}

export async function gateToPublish(tx: Tx, agent: Agent, config: AgentConfig): Promise<Gate> {
  if (!(await changesLiveAgent(tx, agent, config))) return UNGUARDED;
  const evals = await greenRun(tx, agent, config);
  return { open: evals.done, steps: [evals] };
}

/** Going back is never stopped. */
export async function passToChange(tx: Tx, passer: Passer, agent: Agent, patch: Patch<AgentSettings>): Promise<void> {
  const settings = AgentSettings.parse({ ...agent.settings, ...fieldsOf(patch, AgentSettings) });
  if (shareOf(settings) <= shareOf(agent.settings)) return;
  await pass(tx, passer, agent, await gateToWiden(tx, agent), `answer ${shareOf(settings)}% of people`);
}

export async function passToPublish(tx: Tx, passer: Passer, agent: Agent, config: AgentConfig): Promise<void> {
  await pass(tx, passer, agent, await gateToPublish(tx, agent, config), `publish version ${agent.version + 1}`);
}

async function pass(tx: Tx, { member, override }: Passer, agent: Agent, { steps }: Gate, to: string): Promise<void> {
  const undone = steps.filter(({ done }) => !done);
  if (!undone[0]) return;
  if (!override) {
    const needs = undone[0].step === 'evals' ? 'a green run of the evals' : 'a live test';
    throw new Refusal(`To ${to}, the agent needs ${needs}. ${undone[0].detail}`, 'conflict');
  }
  if (member.role !== 'owner') throw new Refusal('Only an owner can override the gate.', 'forbidden');
  const skipped = undone.map(({ step }) => step).join(', ');
  await audit(tx, member.email, 'agent.gate-overridden', agent.key, { to, reason: override, skipped });
}

/** Whoever applies a workspace file runs the server, so it is never stopped. It is audited as an override. */
export async function applyAgent(tx: Tx, actor: Actor, key: string, patch: Parameters<typeof saveAgent>[3]) {
  const before = (await listAgents(tx)).find((agent) => agent.key === key);
  await saveAgent(tx, actor, key, patch);
  const { settings, published, version } = pickAgent(await listAgents(tx), key);
  const overridden = (to: string) =>
    audit(tx, actor, 'agent.gate-overridden', key, { to, reason: 'The workspace file says so.' });
  if (shareOf(settings) > (before ? shareOf(before.settings) : 0)) {
    await overridden(`answer ${shareOf(settings)}% of people`);
  } else if (before && !(await gateToPublish(tx, { ...before, settings }, published)).open) {
    await overridden(`publish version ${version}`);
  }
}

/** One that is switched off still counts as live, or switching it off and on would get round the gate. */
async function changesLiveAgent(tx: Tx, { id, settings, published }: Agent, config: AgentConfig): Promise<boolean> {
  if (!differences(published, config).some(({ field }) => GUARDED.includes(field))) return false;
  if (settings.access === 'public') return shareOf(settings) > 0;
  const inUse = tx.selectFrom('turns').select('id').where('agentId', '=', id).where('mode', '=', 'member');
  return (await inUse.limit(1).executeTakeFirst()) !== undefined;
}

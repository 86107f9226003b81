import { type Draft, fixedDraft } from '../agent/question.ts';
import { respond } from '../agent/respond.ts';
import { isLimited } from '../domain/channels/pause.ts';
import { loadTurn } from '../domain/conversations/turns.ts';
import { claimFollowUpRound, findQuiet, markNudged } from '../domain/follow-ups/follow-ups.ts';
import { closedUntil } from '../domain/workspaces/hours.ts';
import { DAY, HOUR } from '../platform/clock.ts';
import type { Platform } from '../platform/platform.ts';
import type { Handler } from '../platform/worker.ts';
import { nudgeTemplate } from './nudge-template.ts';
import { eachWorkspace } from './rounds.ts';
import type { Setup, Setups } from './setup.ts';
import type { Committer } from './turn/commit.ts';
import { obstacleTo } from './turn/obstacles.ts';
import { type Situation, situate } from './turn/situation.ts';
import { inheritedSources, questionOf } from './turn/think.ts';

const LONGEST_NUDGE = 600;
const NUDGE =
  'They have gone quiet. Write one short, friendly follow-up in their language that picks up where you left off and is easy to answer. Do not press them.';

function quietSpan({ workspace: { followUps } }: Setup, now: number) {
  return { from: now - followUps.maxAgeDays * DAY, until: now - followUps.quietHours * HOUR };
}

/** Looks for quiet leads once an hour in each workspace, whichever process gets there first. */
export function findQuietLeads(platform: Platform, setups: Setups): Promise<void> {
  const { db, queue, clock } = platform;
  return eachWorkspace(platform, async (workspaceId) => {
    const [setup, now] = [await setups.get(workspaceId), clock.now()];
    if (!setup.workspace.followUps.enabled || closedUntil(setup.workspace, now)) return;
    await db.inWorkspace(workspaceId, async (tx) => {
      if (!(await claimFollowUpRound(tx, now, HOUR))) return;
      const jobs = (await findQuiet(tx, quietSpan(setup, now))).map((id) => ({ workspaceId, id }));
      await queue.add(tx, 'nudge', jobs);
    });
  });
}

/** The job that writes a lead's one nudge. The courier judges window, hours and consent again when it is sent. */
export function nudger(platform: Platform, setups: Setups, commit: Committer): Handler {
  const { db, clock } = platform;

  return async ({ workspaceId, id }) => {
    const [state] = await loadTurn(db.store, [{ workspaceId, conversationId: id }]);
    if (!state || state.waiting.length > 0) return;
    const situation = situate(state, await setups.get(workspaceId, state.settingsRevision));
    const { setup, channel, conversation, language } = situation;
    const obstacle = obstacleTo(situation, clock.now());
    const stillQuiet = await db.inWorkspace(workspaceId, (tx) => findQuiet(tx, quietSpan(setup, clock.now()), id));
    const barred =
      !setup.workspace.followUps.enabled || (await db.inWorkspace(workspaceId, (tx) => isLimited(tx, channel)));
    if (barred || stillQuiet.length === 0 || (obstacle && obstacle !== 'window-closed')) return;

    const template = obstacle && (await nudgeTemplate(platform, setup, channel, language));
    if (obstacle && !template) return;
    const draft = template ? fixedDraft(template.text) : await writeNudge(situation, clock.now());
    const answer = { ...draft, sources: inheritedSources(situation.history) };
    await commit.nudge(situation, answer, template, (tx) => markNudged(tx, conversation.id, clock.now()));
  };
}

/** A nudge is not worth an apology or a specialist: if the agent's own will not do, the fixed one goes. */
async function writeNudge(situation: Situation, now: number): Promise<Draft> {
  const draft = await respond({ ...questionOf(situation, now), nudging: true, remarks: [NUDGE] });
  const replaced = draft.trace.checks.some(({ name }) => name === 'figures-replaced');
  const usable = draft.outcome === 'answered' && !replaced && draft.text.length <= LONGEST_NUDGE;
  return usable ? draft : { ...draft, outcome: 'fixed', text: situation.text('nudge') };
}

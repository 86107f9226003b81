import { type Lease, renewLease } from '../../domain/conversations/turns.ts';
import { SECOND } from '../../platform/clock.ts';
import { newId } from '../../platform/ids.ts';
import { runKeyed } from '../../platform/keyed.ts';
import { limitPerWorkspace } from '../../platform/limit.ts';
import type { Platform } from '../../platform/platform.ts';
import { repeating } from '../../platform/repeating.ts';
import type { Call } from '../../platform/signals.ts';
import type { TurnTaker } from './turn.ts';

/** A turn mostly waits for its model, so many can run at once. The cap keeps one workspace from taking all memory. */
const TURNS_PER_WORKSPACE = 2000;
const RENEW_MS = 3 * SECOND;

/**
 * Runs turns as they are called for. A lease on the conversation's row keeps other processes out, and lapses if this
 * one dies, after which the sweep calls for the turn again. A queued job would double a turn's trips to the database.
 */
export function runTurns({ db, log }: Platform, takeTurn: TurnTaker): { stop(): Promise<void> } {
  const leases = new Set<Lease>();
  const limit = limitPerWorkspace(TURNS_PER_WORKSPACE);
  let stopped = false;

  async function run(call: Call): Promise<'more' | 'done'> {
    if (stopped) return 'done';
    const lease = { lease: newId(), ...call };
    leases.add(lease);
    const committed = await takeTurn(lease).finally(() => leases.delete(lease));
    return committed === 'more' ? 'more' : 'done';
  }

  const turns = runKeyed<Call>(
    (call) => call.conversationId,
    (err, call) => log.error({ err, ...call }, 'a turn was interrupted'),
    (call) => limit(call.workspaceId, () => run(call)),
  );
  const renewing = repeating(
    RENEW_MS,
    (err) => log.warn({ err }, 'could not renew leases'),
    async () => {
      if (leases.size > 0) await renewLease(db.store, [...leases]);
    },
  );
  db.signals.answerCalls(turns.wake);

  return {
    async stop() {
      stopped = true;
      await turns.stop();
      await renewing.stop();
    },
  };
}

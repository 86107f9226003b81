import { type Lease, renewLease, type TurnState } from '../../domain/conversations/turns.ts';
import { SECOND } from '../../platform/clock.ts';
import { newId } from '../../platform/ids.ts';
import { type Next, runKeyed } from '../../platform/keyed.ts';
import { limitPerWorkspace } from '../../platform/limit.ts';
import type { Platform } from '../../platform/platform.ts';
import { type Repeating, repeating } from '../../platform/repeating.ts';
import type { Call } from '../../platform/signals.ts';
import { together } from '../../platform/together.ts';
import type { TurnTaker } from './turn.ts';

/** A turn mostly waits for its model, so many can run at once. The cap keeps one workspace from taking all memory. */
const TURNS_PER_WORKSPACE = 2000;
const RENEW_MS = 3 * SECOND;

export interface TurnRunner {
  start(): void;
  /** Whether a turn of any workspace would start here at once, so that it may be begun along with its message. */
  hasRoom(): boolean;
  /** Goes on with a turn that was begun so. */
  adopt(call: Call, begun: TurnState): void;
  stop(): Promise<void>;
}

/**
 * Runs turns as they are called for. A lease on the conversation's row keeps other processes out, and lapses if this
 * one dies, after which the sweep calls for the turn again. A queued job would double a turn's trips to the database.
 */
export function turnRunner({ db, log }: Platform, takeTurn: TurnTaker): TurnRunner {
  const leases = new Set<Lease>();
  const limit = limitPerWorkspace(TURNS_PER_WORKSPACE);
  let renewing: Repeating | undefined;
  let working = false;

  function run(call: Call, begun?: TurnState): Promise<Next> {
    return limit(call.workspaceId, async () => {
      if (!working && !begun) return 'done';
      const lease = { lease: begun?.conversation.lease ?? newId(), ...call };
      leases.add(lease);
      const committed = await takeTurn(lease, begun).finally(() => leases.delete(lease));
      return committed === 'more' ? 'more' : 'done';
    });
  }

  async function renew(): Promise<void> {
    if (leases.size > 0) await renewLease(db.store, [...leases]);
  }

  const turns = runKeyed<Call>(
    (call) => call.conversationId,
    (err, call) => log.error({ err, ...call }, 'a turn was interrupted'),
    run,
  );

  return {
    start() {
      working = true;
      renewing = repeating(RENEW_MS, (err) => log.warn({ err }, 'could not renew leases'), renew);
      db.signals.answerCalls(turns.wake);
    },
    hasRoom: () => working && leases.size < TURNS_PER_WORKSPACE,
    adopt(call, begun) {
      // The message is acknowledged first.
      const go = together().then(() => run(call, begun));
      turns.adopt(call, go);
    },
    async stop() {
      working = false;
      await turns.stop();
      await renewing?.stop();
    },
  };
}

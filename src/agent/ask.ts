import { setTimeout as sleep } from 'node:timers/promises';
import { type Model, ModelError, type ModelReply, type ModelRequest, NO_USAGE } from '../connectors/models/model.ts';
import type { ModelCall } from '../contract/trace.ts';
import { soundJson } from './fence.ts';

const TURN_MS = 60_000;
const TRIES = 3;
const BACK_OFF_MS = 200;
/** Rather than wait longer than this, the fallback is asked. */
const PATIENCE_MS = 2000;
/** How many characters of conversation a request holds: at first, and after each overflow. */
const ROOMS = [100_000, 16_000, 2000];

/** Gets the model's next reply, or throws the last error. The request is built anew for each try. */
export type Ask = (build: (model: Model, room: number, trimmed: boolean) => ModelRequest) => Promise<ModelReply>;

/** Asks for one turn, under one deadline. A connection that has failed is not asked again in that turn. */
export function asker(connections: Model[], calls: ModelCall[]): Ask {
  const models = [...connections];
  const deadline = Date.now() + Math.max(TURN_MS, ...models.map(({ timeoutMs }) => timeoutMs * models.length));
  let rooms = [...ROOMS];

  async function call(model: Model, request: ModelRequest, timeLeftMs: number): Promise<ModelReply | ModelError> {
    const started = Date.now();
    const record = (outcome: Pick<ModelCall, 'usage' | 'text' | 'error'>) =>
      calls.push({ connection: model.connection, model: model.name, ms: Date.now() - started, ...outcome });
    try {
      const reply = soundJson(await model.generate(request, timeLeftMs));
      record({ usage: reply.usage, text: reply.text });
      return reply;
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      record({ usage: NO_USAGE, error: error.message });
      return error;
    }
  }

  async function persist(model: Model, build: Parameters<Ask>[0]): Promise<ModelReply | ModelError> {
    // An equal share of the time that is left is kept for the fallback.
    const until = Date.now() + Math.ceil((deadline - Date.now()) / models.length);
    for (let tries = 1; Date.now() < until;) {
      const request = build(model, rooms[0] as number, rooms.length < ROOMS.length);
      const outcome = await call(model, request, until - Date.now());
      if (!(outcome instanceof ModelError)) return outcome;
      // A trimmed request has no images, so one that the model cannot take does not cost the answer.
      const blamesImage = outcome.kind === 'permanent' && request.transcript.some((message) => 'images' in message);
      if ((outcome.kind === 'overflow' || blamesImage) && rooms.length > 1) {
        rooms.shift();
        continue;
      }
      const waitMs = outcome.retryAfterMs ?? BACK_OFF_MS * tries * (1 + Math.random());
      const tooLong = Date.now() + waitMs >= until || (models.length > 1 && waitMs > PATIENCE_MS);
      if (outcome.kind !== 'temporary' || tries++ === TRIES || tooLong) return outcome;
      await sleep(waitMs);
    }
    return new ModelError('temporary', 'The turn ran out of time.');
  }

  return async (build) => {
    const errors: string[] = [];
    for (let model = models[0]; model; model = models[0]) {
      const outcome = await persist(model, build);
      if (!(outcome instanceof ModelError)) return outcome;
      errors.push(`Connection "${model.connection}": ${outcome.message}`);
      models.shift();
      rooms = [...ROOMS];
    }
    throw new Error(errors.join(' ') || 'The agent has no model connection.');
  };
}

import { keptApi } from '../../contract/api/rollout.ts';
import { isStillKept } from '../../domain/rollout/kept.ts';
import { findOverdue } from '../../pipeline/catch-up.ts';
import type { Services } from '../services.ts';
import { type MemberCaller, type Route, route } from './frame/route.ts';

type Call = MemberCaller & { services: Services; query: { agent?: string } };

async function overdueOf({ setup, inWorkspace, services, query }: Call) {
  const around = await setup();
  return inWorkspace((tx) => findOverdue(tx, around, query.agent, services.clock.now()));
}

/** One at a time, so that customers' messages get the database in between. */
async function actOnEach(call: Call, conversations: { id: string }[], action: 'handBack' | 'resolve'): Promise<void> {
  for (const { id } of conversations) {
    await call.inWorkspace(async (tx) => {
      if (await isStillKept(tx, id)) await call.services.pipeline.staff[action](tx, call.member, id);
    });
  }
}

export const keptRoutes: Route[] = [
  route(keptApi.count, async (call) => {
    const overdue = await overdueOf(call);
    const answerable = overdue.filter((each) => each.answerable).length;
    return { answerable, tooLate: overdue.length - answerable };
  }),

  route(keptApi.answer, async (call) => {
    const answerable = (await overdueOf(call)).filter((each) => each.answerable);
    await actOnEach(call, answerable, 'handBack');
  }),

  route(keptApi.resolve, async (call) => actOnEach(call, await overdueOf(call), 'resolve')),
];

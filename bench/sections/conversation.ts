import type { Section } from '../support/bench.ts';
import { atEachSize, columnOf, TALKATIVE } from '../support/history.ts';
import { percentile, sample } from '../support/timing.ts';
import { timeRequest } from './lists.ts';

/** Reading and answering one very long conversation. */
export const conversation: Section = (bench, report) =>
  atEachSize(bench, async (server, messages) => {
    const column = `${columnOf(messages / 100)}, p95 ms`;
    const [{ id }] = (await server.call(`/conversations?person=${TALKATIVE}`)).items;
    report('Its details', column, (await timeRequest(server, `/conversations/${id}`)).p95);
    report('Its latest page', column, (await timeRequest(server, `/conversations/${id}/messages`)).p95);

    const ask = async (phone: () => string) => percentile(await sample(20, () => bench.world.ask(server, phone())), 95);
    await ask(bench.world.newPhone);
    report('A reply in it', column, await ask(() => TALKATIVE));
    report('A reply in a new conversation', column, await ask(bench.world.newPhone));
  });

import type { Section } from '../support/bench.ts';
import { atEachSize, columnOf, TALKATIVE } from '../support/history.ts';
import { percentile, sample } from '../support/timing.ts';
import { timeRequest } from './lists.ts';

/** Reading and answering one very long conversation. */
export const conversation: Section = (bench, report) =>
  atEachSize(bench, async (server, messages) => {
    const column = `${columnOf(messages / 100)}, p95 ms`;
    const [{ id }] = (await server.call(`/conversations?person=${TALKATIVE}`)).items;
    const thread = `/conversations/${id}/messages`;
    let earliest = thread;
    for (let page = await server.call(thread); page.next; page = await server.call(`${earliest}&limit=200`)) {
      earliest = `${thread}?cursor=${page.next}`;
    }
    const requests = {
      'Its details': `/conversations/${id}`,
      'Its latest page': thread,
      'One of its earliest pages': earliest,
      "A member's own, as long, in the panel": '/panel/desk/messages',
      'Exporting the person': `/people/${(await server.call(`/conversations/${id}`)).customerId}/export`,
    };
    for (const [name, path] of Object.entries(requests)) report(name, column, (await timeRequest(server, path)).p95);

    const ask = async (phone: () => string) => percentile(await sample(20, () => bench.world.ask(server, phone())), 95);
    await ask(bench.world.newPhone);
    report('A reply in it', column, await ask(() => TALKATIVE));
    report('A reply in a new conversation', column, await ask(bench.world.newPhone));
  });

import type { GraphSend } from '../simulators/graph.ts';
import type { Blows } from './blows.ts';
import type { Fleet } from './fleet.ts';
import type { Traffic } from './traffic.ts';
import type { World } from './world.ts';

/** An answer from Graph this shortly before a process stopped, or just after, may never have been recorded. */
const UNRECORDED_MS = 3000;

const CUSTOMERS = `select ltrim(i.value, '+') as phone, c.attention is not null or c.handoff_at is not null as flagged,
    array(select text from foyer.messages where conversation_id = c.id and author = 'person' order by at, id) as stored,
    l.id is not null as lead, l.due_at is not null as syncing
  from foyer.conversations c
  join foyer.identities i on i.person_id = c.person_id and i.kind = 'phone'
  left join foyer.leads l on l.person_id = c.person_id`;

/** Holds what customers, Graph and the CRM saw against each promise. Gives the breaches of each, and a tally. */
export async function judge(world: World, fleet: Fleet, traffic: Traffic, blows: Blows) {
  const { sends } = world.number;
  const firstOf = (send: GraphSend) => sends.find(({ callbackData }) => callbackData === send.callbackData)!;
  const repeats = sends.filter((send) => firstOf(send) !== send);

  /** Nothing can be recorded while the database is down, so that time does not count. */
  function timeToRecord(answeredAt: number, stoppedAt: number) {
    const down = blows.outages.map(({ from, until }) => Math.min(until, stoppedAt) - Math.max(from, answeredAt));
    return down.reduce((left, ms) => left - Math.max(0, ms), Math.abs(stoppedAt - answeredAt));
  }

  function wasKnown(repeat: GraphSend) {
    const first = firstOf(repeat);
    const mayBeUnrecorded = blows.stoppedAt.some((at) => timeToRecord(first.at, at) < UNRECORDED_MS);
    const statusAt = traffic.statusAt.get(first.callbackData) ?? Infinity;
    return (world.confirmed.has(first) && !mayBeUnrecorded) || statusAt < repeat.at - 1000;
  }

  function describe(repeat: GraphSend) {
    const second = (at?: number) => at && Math.round(at - performance.timeOrigin) / 1000;
    const first = firstOf(repeat);
    const status = second(traffic.statusAt.get(first.callbackData));
    const times = { first: second(first.at), status, repeat: second(repeat.at), stops: blows.stoppedAt.map(second) };
    return { to: repeat.to, text: repeat.text, ...times };
  }

  const rows = await fleet.rows(CUSTOMERS);
  const customers = [...traffic.written].map(([phone, written]) => {
    const replies = world.number.sentTo(phone).filter((send) => !repeats.includes(send));
    const answered = replies.flatMap(({ text }) => text.match(/\w+ #\d+/g) ?? []);
    const inCrm = world.crm.leads.filter(({ contactNo }) => phone.endsWith(contactNo.slice(-9))).length;
    return { stored: [], ...rows.find((row) => row.phone === phone), phone, written, answered, inCrm };
  });

  const health = await Promise.all(
    [...fleet.spared].map((server) =>
      fetch(`${server.url}/healthz`).then(
        ({ status }) => (status === 200 ? [] : [status]),
        () => [server.output().slice(-2000)],
      ),
    ),
  );

  const breaches = {
    'each acknowledged message is stored once, in order': customers.filter((c) => `${c.stored}` !== `${c.written}`),
    'each is answered, or is with a person': customers.filter(
      (c) => !c.flagged && c.written.some((text) => !c.answered.includes(text)),
    ),
    'answers come once, in order': customers.filter(
      (c) => `${c.answered}` !== `${c.written.filter((text) => c.answered.includes(text))}`,
    ),
    'no send known to be accepted is repeated': repeats.filter(wasKnown).map(describe),
    'no lead is duplicated': customers.filter((c) => c.inCrm > 1),
    'each lead is in the CRM, or due to be tried again': customers.filter(
      (c) => c.answered.some((text) => text.includes('villa')) && !(c.lead && (c.inCrm > 0 || c.syncing)),
    ),
    'webhooks get a 5xx while the database is down': blows.answersInOutage.filter((got) => !/^5\d\d$/.test(`${got}`)),
    'no process dies unless it is killed': health.flat(),
  };
  const tally = {
    customers: customers.length,
    'messages acknowledged': customers.flatMap((c) => c.written).length,
    'messages answered': customers.flatMap((c) => c.answered).length,
    'conversations with a person': customers.filter((c) => c.flagged).length,
    'sends repeated': repeats.length,
    'leads in the CRM': world.crm.leads.length,
    'faults of Graph, model and CRM': world.faults,
  };
  return { breaches, tally };
}

import type { Sender } from '../../connectors/channel.ts';
import { type Piece, splitChange, wrapPieces } from '../../connectors/whatsapp/forward.ts';
import type { Change } from '../../connectors/whatsapp/webhook.ts';
import type { Agent } from '../../domain/agents/agents.ts';
import { takeReceipt } from '../../domain/conversations/receipts.ts';
import { linkCodeIn } from '../../domain/people/link-codes.ts';
import { mergePeople } from '../../domain/people/merge.ts';
import { identify } from '../../domain/people/people.ts';
import { addForward, isOwnSend } from '../../domain/rollout/forwards.ts';
import { isInRollout, standingOf } from '../../domain/rollout/sides.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';
import type { LiveChannel, Setup, Setups } from '../setup.ts';
import type { Door } from './admit.ts';

/** Admits what is Foyer's and stores the rest for the old bot. Like `admit`, it resolves once all is safely stored. */
export type Share = (channel: LiveChannel, change: Change) => Promise<void>;

/** Foyer acts on these whoever they are about: they put nothing in a transcript, and will matter after the cutover. */
const isForBoth = ({ item }: Piece): boolean =>
  item !== undefined && ['identity-change', 'consent', 'status', 'notice'].includes(item.type);

export function sharer({ db, queue, clock }: Platform, setups: Setups, door: Door): Share {
  async function store(channel: LiveChannel, change: Change, lane: string, pieces: Piece[]): Promise<void> {
    await db.inWorkspace(channel.workspaceId, async (tx) => {
      const fresh: Piece[] = [];
      for (const piece of pieces) {
        if (await takeReceipt(tx, channel.id, receiptOf(piece), clock.now())) fresh.push(piece);
      }
      if (fresh.length === 0) return;
      const forward = { channelId: channel.id, lane: `${channel.id} ${lane}`, body: wrapPieces(change, fresh) };
      await addForward(tx, queue, forward, clock.now());
    });
  }

  return async (channel, change) => {
    const setup = await setups.get(channel.workspaceId);
    const pieces = splitChange(change);
    const admit = (some: Piece[]) =>
      door.admit(
        channel,
        some.flatMap(({ item }) => item ?? []),
      );
    // First, so that someone whose number has changed is still the same person below.
    await admit(pieces.filter(isForBoth));

    const ours: Piece[] = [];
    const theirs = new Map<string, Piece[]>();
    for (const piece of pieces) {
      const lane = await db.inWorkspace(channel.workspaceId, (tx) => laneToOldBot(tx, setup, channel, piece));
      if (lane) theirs.set(lane, [...(theirs.get(lane) ?? []), piece]);
      else if (!isForBoth(piece)) ours.push(piece);
    }
    for (const [lane, some] of theirs) await store(channel, change, lane, some);
    await admit(ours);
  };
}

/** Undefined for what is Foyer's. Each person has a lane, so that one whom the old bot refuses holds up nobody else. */
async function laneToOldBot(tx: Tx, setup: Setup, channel: LiveChannel, { item, person }: Piece) {
  if (item?.type === 'status') {
    return (await isOwnSend(tx, channel.id, item)) ? undefined : `statuses ${person?.identities[0]?.value}`;
  }
  if (!person) return 'account';
  // A member who is linking their number is not known as one yet.
  if (item?.type === 'message' && linkCodeIn(item.text)) return undefined;
  return outsider(tx, setup, channel, person);
}

/** The person's ID, if they are the old bot's. Only their identities are kept, so that they stay on their side. */
async function outsider(tx: Tx, setup: Setup, channel: LiveChannel, { identities }: Sender) {
  const { id: agentId, settings } = setup.agents.get(channel.agentId as string) as Agent;
  // An agent for members refuses strangers itself, whatever the rollout.
  if (settings.rollout === 'everyone' || settings.access === 'members') return undefined;
  const [people = []] = await identify(tx, [{ workspaceId: tx.workspaceId, channelId: channel.id, identities }]);
  const { id, memberId } = await mergePeople(tx, people);
  const { phones, isWithPeople } = await standingOf(tx, id, agentId);
  const isOurs = isWithPeople || isInRollout(settings, { id, phones, isMember: setup.members.has(memberId ?? '') });
  return isOurs ? undefined : id;
}

/** What goes to one side only has the receipt that `admit` would give it, so that a repeat cannot reach the other. */
function receiptOf(piece: Piece): string {
  const { item, digest } = piece;
  return item && 'externalId' in item && !isForBoth(piece) ? item.externalId : `forwarded ${digest}`;
}

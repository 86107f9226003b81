import type { Address } from '../../connectors/channel.ts';
import type { Attention, Mode, Outcome, Practice } from '../../contract/conversation.ts';
import type { MessageContent, Part } from '../../contract/message.ts';
import type { Step, Trace } from '../../contract/trace.ts';
import type { Tx } from '../../platform/database/database.ts';
import { asRow, type Step as Batch, bulkStep, chainedStep } from '../../platform/database/step.ts';
import type { Call } from '../../platform/signals.ts';
import type { Claim, ClaimResult, DeliveryKind } from '../deliveries/deliveries.ts';
import type { KnownLead } from '../leads/leads.ts';
import type { OpenCall } from '../tools/calls.ts';
import type { NewMessage, StoredMessage } from './messages.ts';
import {
  type PastMessage,
  type PastRow,
  pastMessage,
  type WaitingMessage,
  type WaitingRow,
  waitingMessage,
} from './past-messages.ts';
import type { Author } from './tables.ts';

/** A conversation as it stood at one moment. Times are in milliseconds. */
export interface TurnState {
  settingsRevision: number;
  conversation: {
    id: string;
    agentId: string;
    matterId?: string;
    mode: Mode;
    practice?: Practice;
    revision: number;
    lease?: string;
    /** How many turns in a row have broken off. */
    crashes: number;
    language?: string;
    repliedAt: number[];
    messageCount: number;
    attention?: Attention;
    handoffAt?: number;
    handedBackAt?: number;
    staffAt?: number;
    heldAt?: number;
  };
  person: { id: string; name?: string; memberId?: string; phones: string[] };
  recipient: { channelId: string; address?: Address; heardAt: number; placeholder?: string };
  lead: KnownLead | null;
  waiting: WaitingMessage[];
  /** These are as many as one turn takes, so more may wait behind them. */
  isFull: boolean;
  /** The recent history. */
  latestFirst: PastMessage[];
  openCalls: OpenCall[];
}

/** The right to take a conversation's turn, under a name made for that turn. */
export interface Lease extends Call {
  lease: string;
}

/** Without a lease it is only read, even if no message waits. */
type Load = Lease | Call;

export const renewLease = bulkStep<Lease, null>('renew_leases', 'lease');

type StateRow = Omit<TurnState, 'waiting' | 'latestFirst'> & { waiting: WaitingRow[]; latestFirst: PastRow[] };

function stateOf(row: StateRow | null | undefined): TurnState | undefined {
  if (!row) return undefined;
  return { ...row, waiting: row.waiting.map(waitingMessage), latestFirst: row.latestFirst.map(pastMessage) };
}

const load = bulkStep<Load, StateRow | null>('load_turns', 'lease');

export const loadTurn: Batch<Load, TurnState | undefined> = async (on, loads) => (await load(on, loads)).map(stateOf);

const storeAndLoad = chainedStep<NewMessage, [(StoredMessage | null)?, (StateRow | null)?]>(
  'store_and_load',
  'incoming',
);

export interface StoredAndBegun extends StoredMessage {
  /** The state of its turn, unless another holds the lease. */
  begun?: TurnState;
}

/** As `storeMessage`, and begins the message's turn. */
export const storeAndBegin: Batch<NewMessage, StoredAndBegun | null> = async (on, messages) =>
  (await storeAndLoad(on, messages)).map(([stored, row]) => (stored ? { begun: stateOf(row), ...stored } : null));

export interface TurnRecord {
  workspaceId: string;
  id: string;
  conversationId: string;
  agentId: string;
  channelId: string;
  mode: Mode;
  version?: number;
  outcome: Outcome;
  error?: string;
  model?: string;
  inputTokens: number;
  outputTokens: number;
  cost: number;
  ms: number;
  promptHash: string;
  trace: Omit<Trace, 'prompt'>;
  at: number;
}

export const recordTurn = bulkStep<TurnRecord, null>('record_turns', 'turn_record');

export interface OutboundMessage {
  workspaceId: string;
  id: string;
  conversationId: string;
  personId: string;
  channelId: string;
  turnId?: string;
  memberId?: string;
  author: Author;
  text: string;
  content: MessageContent;
  terms: string[];
  steps?: Step[];
  sources?: string[];
  deliveries: { id: string; kind: DeliveryKind; part: Part }[];
  now: number;
}

export const addOutbound = bulkStep<OutboundMessage, null>('add_outbound', 'outgoing');

/** What a turn saw, which must still hold when it acts. */
interface Fence {
  workspaceId: string;
  personId: string;
  conversationId: string;
  channelId: string;
  revision: number;
  lease?: string;
  answers: string[];
  /** Commit even if newer messages wait on this channel. */
  insist: boolean;
}

export interface Commit extends Fence {
  /** The messages stay unanswered, for people. */
  keep: boolean;
  language?: string;
  repliedAt?: number[];
  turn?: TurnRecord;
  reply?: OutboundMessage;
}

/** With `moved` nothing was written. With `more`, other messages still wait. */
export type Committed = 'moved' | 'more' | 'done';

function endingOf({ turn, reply, ...commit }: Commit, n: number): object {
  return asRow({ n, turn: turn && asRow(turn), reply: reply && asRow(reply), ...commit });
}

export const commitTurn = bulkStep<Commit, Committed>('commit_turns', 'ending', endingOf);

/** Given a claim, the reply's first delivery is claimed too, if nothing is ahead of it. */
export const commitAndClaim = chainedStep<Commit & { claim?: Claim }, [Committed, ClaimResult?]>(
  'commit_and_claim',
  'ending_with_claim',
  ({ claim, ...commit }, n) => ({ ending: endingOf(commit, n), claim: claim && asRow({ n, ...claim }) }),
);

const checkTurn = bulkStep<Fence, Committed>('check_turns', 'ending');

/** Locks the conversation, and says whether the turn could commit now. */
export async function holdsStill(tx: Tx, fence: Fence): Promise<boolean> {
  return (await checkTurn(tx, [fence]))[0] !== 'moved';
}

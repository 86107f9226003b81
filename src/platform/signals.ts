import type { Store } from './database/store.ts';
import type { Log } from './log.ts';

/** Says that something changed, never what it now holds. */
export interface Signal {
  topic: 'settings' | 'members' | 'alerts' | 'conversation' | 'knowledge' | 'leads' | 'evals' | 'jobs' | 'hearing';
  workspaceId?: string;
  id?: string;
}

/** A conversation has messages that wait for a turn. */
export interface Call {
  workspaceId: string;
  conversationId: string;
  /** Where it is known, it keeps batches from deadlocking. */
  personId?: string;
}

/** Hints between the processes on one database. One may be lost, so nothing that must happen rests on them alone. */
export interface Signals {
  publish(signal: Signal): void;
  /** Returns the way to stop listening. */
  subscribe(listener: (signal: Signal) => void): () => void;
  /** Goes to this process if it takes turns, and otherwise to the others. */
  call(call: Call): void;
  answerCalls(answer: (call: Call) => void): void;
  flush(): Promise<void>;
}

const GATHER_MS = 50;
/** Every turn changes a conversation, and only consoles care. */
const GATHER_CONVERSATIONS_MS = 250;
/** Keeps a payload under PostgreSQL's 8,000 bytes. */
const SIGNALS_PER_NOTICE = 40;

export async function openSignals(store: Store, log: Log): Promise<Signals> {
  const origin = crypto.randomUUID();
  const listeners = new Set<(signal: Signal) => void>();
  const unsent = new Map<string, Signal | Call>();
  let soon: NodeJS.Timeout | undefined;
  let later: NodeJS.Timeout | undefined;
  let answer: ((call: Call) => void) | undefined;

  function tell(signal: Signal | Call): void {
    if ('topic' in signal) for (const listener of listeners) listener(signal);
    else answer?.(signal);
  }

  function tellPeers(signal: Signal | Call): void {
    if (!store.peers) return;
    if ('topic' in signal && signal.topic === 'conversation') later ??= setTimeout(flush, GATHER_CONVERSATIONS_MS);
    else soon ??= setTimeout(flush, GATHER_MS);
    unsent.set(Object.values(signal).join(), signal);
  }

  async function flush(): Promise<void> {
    for (const timer of [soon, later]) clearTimeout(timer);
    soon = later = undefined;
    const signals = [...unsent.values()];
    unsent.clear();
    while (signals.length > 0) {
      const payload = JSON.stringify({ origin, signals: signals.splice(0, SIGNALS_PER_NOTICE) });
      await store.peers?.notify(payload).catch((err) => log.warn({ err }, 'could not signal other processes'));
    }
  }

  await store.peers?.listen((payload) => {
    const notice = JSON.parse(payload) as { origin: string; signals: (Signal | Call)[] };
    if (notice.origin !== origin) notice.signals.forEach(tell);
  });

  return {
    publish(signal) {
      tell(signal);
      tellPeers(signal);
    },
    call: (call) => (answer ?? tellPeers)(call),
    answerCalls(handler) {
      answer = handler;
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    flush,
  };
}

import type { Store } from './database/store.ts';
import type { Log } from './log.ts';

/** Says that something changed, never what it now holds. */
export interface Signal {
  topic: 'settings' | 'members' | 'alerts' | 'conversation' | 'knowledge' | 'leads' | 'evals' | 'jobs';
  workspaceId?: string;
  id?: string;
}

/** Hints between the processes on one database. One may be lost, so nothing that must happen rests on them alone. */
export interface Signals {
  publish(signal: Signal): void;
  /** Returns the way to stop listening. */
  subscribe(listener: (signal: Signal) => void): () => void;
  flush(): Promise<void>;
}

const GATHER_MS = 50;
/** Keeps a payload under PostgreSQL's 8,000 bytes. */
const SIGNALS_PER_NOTICE = 50;

export async function openSignals(store: Store, log: Log): Promise<Signals> {
  const origin = crypto.randomUUID();
  const listeners = new Set<(signal: Signal) => void>();
  const unsent = new Map<string, Signal>();

  function tell(signal: Signal): void {
    for (const listener of listeners) listener(signal);
  }

  async function flush(): Promise<void> {
    const signals = [...unsent.values()];
    unsent.clear();
    while (signals.length > 0) {
      const payload = JSON.stringify({ origin, signals: signals.splice(0, SIGNALS_PER_NOTICE) });
      await store.peers?.notify(payload).catch((err) => log.warn({ err }, 'could not signal other processes'));
    }
  }

  await store.peers?.listen((payload) => {
    const notice = JSON.parse(payload) as { origin: string; signals: Signal[] };
    if (notice.origin !== origin) notice.signals.forEach(tell);
  });

  return {
    publish(signal) {
      tell(signal);
      if (!store.peers) return;
      if (unsent.size === 0) setTimeout(flush, GATHER_MS);
      unsent.set(`${signal.topic} ${signal.workspaceId} ${signal.id}`, signal);
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    flush,
  };
}

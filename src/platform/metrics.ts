import { Counter, Gauge, Histogram, Registry } from 'prom-client';

export type Metrics = ReturnType<typeof createMetrics>;

/** What this process has done since it started. No label names a workspace or a person, so there are few series. */
export function createMetrics() {
  const registry = new Registry();
  const named = <Label extends string>(name: string, help: string, ...labelNames: Label[]) => ({
    name: `foyer_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  return {
    registry,
    webhooks: new Counter(named('webhooks_total', 'Webhook requests, by the status given.', 'channel', 'status')),
    turns: new Counter(named('turns_total', 'Turns of an agent.', 'mode', 'outcome')),
    turnSeconds: new Histogram({
      ...named('turn_seconds', "From the arrival of a person's last message until the reply is ready."),
      buckets: [0.1, 0.25, 0.5, 1, 1.5, 2, 3, 5, 10, 20, 60],
    }),
    tokens: new Counter(named('tokens_total', 'Tokens that turns used.', 'direction')),
    cost: new Counter(named('cost_dollars_total', 'What those tokens cost, in US dollars.')),
    deliveries: new Counter(named('deliveries_total', 'Tries at sending a part of a message.', 'outcome')),
    waiting: new Gauge(named('waiting', 'Work that waits, in the whole database.', 'kind')),
    waitingSeconds: new Gauge(named('waiting_seconds', 'How long the oldest of that work has waited.', 'kind')),
  };
}

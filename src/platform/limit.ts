import pLimit, { type LimitFunction } from 'p-limit';

export type Limit = <Result>(workspaceId: string, work: () => Promise<Result>) => Promise<Result>;

/** Runs this many of each workspace's tasks at once. Its others wait behind them, and in nobody else's way. */
export function limitPerWorkspace(most: number): Limit {
  const limits = new Map<string, LimitFunction>();
  return (workspaceId, work) => {
    const limit = limits.get(workspaceId) ?? pLimit(most);
    limits.set(workspaceId, limit);
    return limit(work);
  };
}

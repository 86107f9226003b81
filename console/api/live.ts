import { useDocumentVisibility } from '@mantine/hooks';
import { type Query, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { type Change, liveApi } from '../../src/contract/api/live.ts';
import { urlOf } from './client.ts';

const RECONNECT_MS = 2000;

const isTouchedBy = ({ meta }: Query, { topic, id }: Change): boolean =>
  Boolean(meta?.topics?.some((each) => each === topic)) && (!id || !meta?.about || meta.about === id);

/** Fetches queries again as their topics change. Returns whether the server has been lost. */
export function useLiveUpdates(slug: string): boolean {
  const queries = useQueryClient();
  // A browser allows six connections to a host, so tabs in the background give theirs up.
  const visible = useDocumentVisibility() === 'visible';
  const [failures, setFailures] = useState(0);

  useEffect(() => {
    if (!visible) return;
    let source: EventSource;
    let reconnecting: number;
    const changes: Change[] = [];
    let fetching = false;

    // One round at a time: in a busy workspace, each would otherwise cancel the last and none would finish.
    async function catchUp(): Promise<void> {
      fetching = true;
      while (changes.length > 0) {
        const round = changes.splice(0);
        const predicate = (query: Query) => round.some((change) => isTouchedBy(query, change));
        // A first fetch that is under way would otherwise stand, though it may have been answered before the change.
        await queries.cancelQueries({ predicate });
        await queries.invalidateQueries({ predicate });
      }
      fetching = false;
    }

    const refetchLive = () => queries.invalidateQueries({ predicate: ({ meta }) => Boolean(meta?.topics) });

    function connect(): void {
      source = new EventSource(urlOf(liveApi.changes, slug));
      source.onopen = () => {
        setFailures(0);
        void refetchLive();
      };
      source.onmessage = ({ data }) => {
        changes.push(...JSON.parse(data));
        if (!fetching) void catchUp();
      };
      // The stream also ends when access does, which the session then shows.
      source.onerror = () => {
        source.close();
        setFailures((count) => count + 1);
        changes.push({ topic: 'members' });
        if (!fetching) void catchUp();
        reconnecting = window.setTimeout(connect, RECONNECT_MS);
      };
    }

    connect();
    return () => {
      source.close();
      clearTimeout(reconnecting);
    };
  }, [queries, slug, visible]);

  return failures > 1;
}

import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useLayoutEffect, useRef } from 'react';
import {
  MAX_PRACTICE_FILE_BYTES,
  playgroundApi,
  type RunOptions,
  type Saying,
} from '../../../src/contract/api/playground.ts';
import { call, urlOf } from '../../api/client.ts';
import { useAgent } from '../agent.ts';

interface Utterance extends Partial<Omit<Saying, 'files'>> {
  files?: File[];
}

/** Sends messages one after another. The first starts the run, so a look at the playground leaves nothing behind. */
export function useSpeaker(runId: string | undefined, options: RunOptions, onSaid: (run: string) => Promise<unknown>) {
  const { params: agent } = useAgent();
  const { slug } = agent;
  const queries = useQueryClient();
  const shown = useRef<{ run?: string; left?: boolean }>({});
  useLayoutEffect(() => {
    const chat = { run: runId, left: false };
    shown.current = chat;
    return () => {
      chat.left = true;
    };
  }, [runId]);

  return useMutation({
    scope: { id: 'playground' },
    async mutationFn({ files = [], ...saying }: Utterance) {
      // A browser reports an upload that is refused half way as a lost connection.
      const tooLarge = files.find(({ size }) => size > MAX_PRACTICE_FILE_BYTES);
      if (tooLarge) throw new Error(`"${tooLarge.name}" is larger than ${MAX_PRACTICE_FILE_BYTES / 2 ** 20} MB.`);

      const chat = shown.current;
      const run = chat.run ?? (await call(playgroundApi.start, slug, { params: agent, body: options })).id;
      const params = { ...agent, run };
      const uploaded = await Promise.all(
        files.map((file) => call(playgroundApi.upload, slug, { params, query: { name: file.name }, file })),
      );
      await call(playgroundApi.say, slug, { params, body: { ...saying, files: uploaded.map(({ id }) => id) } });
      chat.run = run;
      // Whoever moved on during an upload is not brought back.
      if (!chat.left) await onSaid(run);
      await queries.invalidateQueries({ queryKey: [urlOf(playgroundApi.read, slug, { params })] });
    },
  });
}

export type Speaker = ReturnType<typeof useSpeaker>;

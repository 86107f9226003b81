import { fork } from 'node:child_process';
import { once } from 'node:events';
import { extname } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { Store } from '../../platform/database/store.ts';
import { writeBackup } from './backup.ts';

const WRITER = new URL(`writer${extname(import.meta.url)}`, import.meta.url);

/**
 * A backup that holds up no request. The embedded database has one connection, so another process reads a copy of it.
 */
export function backUpWhileServing(store: Store, now: number, destination: Writable): Promise<void> {
  if (!store.withCopy) return writeBackup(store, now, destination);
  return store.withCopy(async (dataDir) => {
    const writer = fork(WRITER, [dataDir, String(now)], { env: {}, silent: true });
    const ended = Promise.all([once(writer, 'close'), text(writer.stderr as Readable)]);
    try {
      await Promise.all([ended, pipeline(writer.stdout as Readable, destination, { end: false })]);
    } catch (error) {
      writer.kill('SIGKILL');
      await ended;
      throw error;
    }
    const [[code, signal], complaint] = await ended;
    if (code !== 0) {
      throw new Error(`The backup's writer stopped (${signal ?? `exit code ${code}`}): ${complaint.slice(-1000)}`);
    }
    destination.end();
  });
}

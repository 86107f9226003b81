import { once } from 'node:events';
import { extname } from 'node:path';
import { Duplex } from 'node:stream';
import { Worker } from 'node:worker_threads';
import pg from 'pg';
import { Refusal } from '../errors.ts';
import { types } from './client.ts';

const THREAD = new URL(`pglite-thread${extname(import.meta.url)}`, import.meta.url);
/** Whatever is left out, the client takes from PG variables in the environment, which are meant for some server. */
const LOGIN = { user: 'postgres', ssl: false, sslnegotiation: 'postgres', replication: 'false' } as const;

/** PGlite blocks its thread for as long as a query or a sync to disk takes, so it gets one of its own. */
export async function startPglite(folder: string): Promise<pg.Client> {
  const thread = new Worker(THREAD, { workerData: folder });
  await once(thread, 'message').catch((error) => {
    const mend = 'Check that the disk has room. If the files are damaged, restore a backup into an empty folder.';
    throw new Refusal(`Could not open the embedded database in ${folder} (${error.message}). ${mend}`);
  });
  const client = new pg.Client({ stream: () => socketTo(thread), ...LOGIN, types, pipeline: true });
  await client.connect();
  return client;
}

/** As much of a socket as the client uses. Its end closes the database. */
function socketTo(thread: Worker): Duplex {
  const socket = new Duplex({
    read() {},
    writev(writes, done) {
      thread.postMessage(Buffer.concat(writes.map(({ chunk }) => chunk)));
      done();
    },
    final(done) {
      thread.postMessage(null);
      done();
    },
  });
  thread.on('message', (bytes: Uint8Array) => socket.push(bytes)).on('exit', () => socket.destroy());
  return Object.assign(socket, { setNoDelay() {}, connect: () => process.nextTick(() => socket.emit('connect')) });
}

// The embedded database's thread. It says when it is ready, and then speaks PostgreSQL's protocol until it is sent null.
import { on } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { openDurable } from './durable.ts';

const port = parentPort as MessagePort;
const pglite = await openDurable(workerData);
port.postMessage('ready');
for await (const [request] of on(port, 'message')) {
  if (!request) break;
  const chunks: Uint8Array[] = [];
  await pglite.execProtocolRawStream(request, { onRawData: (bytes) => chunks.push(bytes.slice()) });
  port.postMessage(Buffer.concat(chunks));
}
await pglite.close();

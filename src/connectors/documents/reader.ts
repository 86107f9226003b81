// The process that reads one file and ends. Only it loads the parsing libraries.
import { constants, getPriority, setPriority } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type DocumentFile, type DocumentText, UnreadableDocument } from './document.ts';
import { extractText } from './extract.ts';

export interface Task {
  file: DocumentFile;
  maxMemoryBytes: number;
}

export type Report = { progress: number } | { document: DocumentText } | { refusal: string };

/** On a thread of its own, because a parser may never yield. It also ends a reader whose server has died. */
const WATCH = `
  const { maxMemoryBytes, parent } = process.getBuiltinModule('node:worker_threads').workerData;
  setInterval(() => {
    if (process.memoryUsage.rss() > maxMemoryBytes || process.ppid !== parent) process.kill(process.pid, 'SIGKILL');
  }, 20);`;

async function read(file: DocumentFile): Promise<Report> {
  try {
    return { document: await extractText(file, (progress) => process.send?.({ progress } satisfies Report)) };
  } catch (error) {
    if (error instanceof UnreadableDocument) return { refusal: error.message };
    throw error;
  }
}

process.once('message', async ({ file, maxMemoryBytes }: Task) => {
  // At the lowest priority a busy machine would leave it too little to finish in time. Only root may lower the number.
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  new Worker(WATCH, { eval: true, execArgv: [], workerData: { maxMemoryBytes, parent: process.ppid } });
  process.send?.(await read(file), () => process.exit());
});

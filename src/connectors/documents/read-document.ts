import { fork } from 'node:child_process';
import { extname } from 'node:path';
import pLimit from 'p-limit';
import { MAX_UPLOAD_BYTES } from '../../contract/knowledge.ts';
import {
  type DocumentFile,
  type DocumentText,
  MEGABYTE,
  type OnProgress,
  tooLarge,
  UnreadableDocument,
} from './document.ts';
import { extractText } from './extract.ts';
import { kindOf } from './kind.ts';
import type { Report, Task } from './reader.ts';

export interface ReadOptions {
  onProgress?: OnProgress;
  /** Counted from when reading starts, not while the file waits its turn. */
  timeoutMs?: number;
  maxMemoryBytes?: number;
}

const MAX_READERS = 2;
const MAX_READING_MS = 120_000;
const MAX_READING_BYTES = 768 * MEGABYTE;
const MAX_SHORT_TEXT_BYTES = 100_000;
const READER = new URL(`reader${extname(import.meta.url)}`, import.meta.url);

// One queue for the whole process, since what it shares out is the machine.
const inTurn = pLimit(MAX_READERS);

/** The text of a file. Throws an `UnreadableDocument` when the file is the cause. */
export async function readDocument(file: DocumentFile, options: ReadOptions = {}): Promise<DocumentText> {
  if (file.bytes.length > MAX_UPLOAD_BYTES) {
    throw tooLarge(`The file is larger than ${MAX_UPLOAD_BYTES / MEGABYTE} MB`);
  }
  // A workspace file may name thousands of these, and each takes far less time than starting a process.
  if (file.bytes.length <= MAX_SHORT_TEXT_BYTES && kindOf(file) === 'text') return extractText(file, () => {});
  return inTurn(readApart, file, options);
}

/** In a process, not a thread: a thread's memory limit leaves out buffers, which is where a file is unpacked. */
function readApart(file: DocumentFile, options: ReadOptions): Promise<DocumentText> {
  const { onProgress, timeoutMs = MAX_READING_MS, maxMemoryBytes = MAX_READING_BYTES } = options;
  return new Promise((resolve, reject) => {
    // It parses what strangers send, so it is given no secrets, and what it prints stays out of the log.
    const reader = fork(READER, { env: {}, stdio: 'ignore', serialization: 'advanced' });
    const fail = (error: unknown) => {
      reject(error);
      reader.kill('SIGKILL');
    };
    const timer = setTimeout(() => {
      fail(tooLarge(`Reading the file took more than ${timeoutMs / 1000} seconds`));
    }, timeoutMs);

    reader.on('message', (report: Report) => {
      if ('document' in report) resolve(report.document);
      else if ('refusal' in report) reject(new UnreadableDocument(report.refusal));
      else onProgress?.(report.progress);
    });
    reader.on('error', fail);
    reader.on('close', (code, signal) => {
      clearTimeout(timer);
      // The reader's own watch kills it, and the JavaScript engine aborts.
      if (signal === 'SIGKILL' || signal === 'SIGABRT') {
        reject(tooLarge('Reading the file needs too much memory'));
      } else reject(new Error(`The document reader stopped without an answer (${signal ?? `exit code ${code}`}).`));
    });
    // If the reader has gone before it takes the task, `close` says why.
    reader.send({ file, maxMemoryBytes } satisfies Task, () => {});
  });
}

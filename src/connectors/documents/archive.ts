import { unzipSync } from 'fflate';
import { MAX_UNPACKED_BYTES, MEGABYTE, UnreadableDocument } from './document.ts';

/**
 * The wanted parts of a Word or Excel file, by path. It refuses a zip bomb by the sizes that the archive declares;
 * one that lies about them meets the reader's memory limit.
 */
export function unpack(bytes: Uint8Array, wanted?: RegExp): Record<string, Uint8Array> {
  let total = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      total += originalSize;
      if (total <= MAX_UNPACKED_BYTES) return wanted?.test(name) ?? false;
      throw new UnreadableDocument(
        `The file unpacks to more than ${MAX_UNPACKED_BYTES / MEGABYTE} MB. Split it into parts.`,
      );
    },
  });
}

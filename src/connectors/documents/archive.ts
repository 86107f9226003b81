// Word and Excel files are zip archives.
import { unzipSync } from 'fflate';
import { MEGABYTE, tooLarge } from './document.ts';

export const MAX_UNPACKED_BYTES = 150 * MEGABYTE;

/** Goes by the sizes that the archive declares; one that lies about them meets the reader's memory limit. */
export function refuseZipBomb(bytes: Uint8Array): void {
  let total = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      total += originalSize;
      return false;
    },
  });
  if (total > MAX_UNPACKED_BYTES) throw tooLarge(`The file unpacks to more than ${MAX_UNPACKED_BYTES / MEGABYTE} MB`);
}

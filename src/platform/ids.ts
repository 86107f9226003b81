import { randomUUID } from 'node:crypto';

let lastTime = 0;
let count = 0;

/** A version 7 UUID: those of one process rise, and all rise with time. Node buffers this randomness, so it is cheap. */
export function newId(): string {
  const now = Date.now();
  if (now > lastTime) [lastTime, count] = [now, 0];
  else if (++count > 0xfff) [lastTime, count] = [lastTime + 1, 0];
  const time = lastTime.toString(16).padStart(12, '0');
  // Joined, as `JSON.stringify` takes twice as long over a value that holds one concatenated string.
  return [time.slice(0, 8), time.slice(8), (0x7000 + count).toString(16), randomUUID().slice(19)].join('-');
}

export const isId = (text = ''): boolean => /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(text);

export const BEFORE_ALL = '00000000-0000-0000-0000-000000000000';

import { readFileSync } from 'node:fs';

/** The fixtures were saved by LibreOffice, printed by Chromium, or made from a picture. */
export const fixture = (name) => ({ name, bytes: readFileSync(new URL(`fixtures/${name}`, import.meta.url)) });

export const file = (name, content, mimeType?) => ({ name, bytes: Buffer.from(content), mimeType });

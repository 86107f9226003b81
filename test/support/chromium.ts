import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const paths = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
  if (!found) throw new Error('Browser tests need Chromium on the PATH, or its path in CHROMIUM.');
  return found;
}

import { closeSync, existsSync, fsyncSync, openSync } from 'node:fs';
import { readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';

/** Made aside and moved in, so that a first start that is cut short leaves no half of a database. */
async function create(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  for (const entry of await readdir(unfinished, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = openSync(join(entry.parentPath, entry.name), 'r+');
    fsyncSync(file);
    closeSync(file);
  }
  await rename(unfinished, folder);
}

interface Internals {
  Module: { NODEFS: { stream_ops: { fsync(stream: { nfd?: number }): number } } };
}

/** As shipped, PGlite never syncs to disk. This reaches into it, which is why its version is pinned. */
export async function openDurable(folder: string): Promise<PGlite> {
  if (!existsSync(folder)) await create(folder);
  const settings = ['fsync=on', 'wal_sync_method=fsync'].flatMap((setting) => ['-c', setting]);
  const pglite = await PGlite.create({
    dataDir: folder,
    startParams: [...PGlite.defaultStartParams.filter((flag) => flag !== '-F'), ...settings],
  });
  (pglite as unknown as Internals).Module.NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fsyncSync(nfd);
    return 0;
  };
  return pglite;
}

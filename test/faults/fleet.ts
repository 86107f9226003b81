import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onServer } from '../support/database.ts';
import { startPostgres } from '../support/postgres.ts';
import { foyerServer } from '../support/program.ts';
import type { Defer } from '../support/teardown.ts';

export type Fleet = Awaited<ReturnType<typeof startFleet>>;
export type Server = Awaited<ReturnType<typeof foyerServer>>;

const PROCESSES = 3;

/** Built servers on one PostgreSQL. Those in `serving` get webhooks, as behind a load balancer. */
export async function startFleet(file: object, defer: Defer) {
  const postgres = await startPostgres();
  defer(postgres.close);
  const folder = mkdtempSync(join(tmpdir(), 'foyer-faults-'));
  defer(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'workspace.yaml');
  writeFileSync(path, JSON.stringify(file));
  const env = { DATABASE_URL: postgres.url, FOYER_DATA: folder, FOYER_SECRET_KEY: randomUUID() };

  const fleet = {
    postgres,
    serving: new Set<Server>(),
    /** Every server that was started and not killed. */
    spared: new Set<Server>(),
    async start() {
      const server = await foyerServer(['--workspace', path], env);
      defer(server.kill);
      fleet.serving.add(server);
      fleet.spared.add(server);
    },
    rows: async (text: string) => (await onServer(text, postgres.url)).rows,
  };
  await Promise.all(Array.from({ length: PROCESSES }, fleet.start));
  return fleet;
}

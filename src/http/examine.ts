import { Duration } from 'luxon';
import { prettifyError, ZodError } from 'zod';
import { checkCrm, connectCrm } from '../connectors/crm/connect.ts';
import { ok, problem, skipped, type Verdict, warning } from '../connectors/findings.ts';
import type { Finding } from '../contract/channel.ts';
import { type Backlog, readBacklog, type WorkKind } from '../domain/backlog/backlog.ts';
import { getCrm } from '../domain/crm/settings.ts';
import { listWorkspaceIds } from '../domain/workspaces/directory.ts';
import { readSetup } from '../pipeline/setup.ts';
import { MINUTE } from '../platform/clock.ts';
import { listTables } from '../platform/database/catalogue.ts';
import type { Platform } from '../platform/platform.ts';
import { checkChannel, listOwn } from './api/settings/channels.ts';
import { tryModel } from './api/settings/models.ts';

export interface Section {
  name: string;
  findings: Finding[];
}

type Server = Platform & { publicUrl: string };

const STUCK_AFTER_MS = 5 * MINUTE;
const WHEN_STUCK: Record<WorkKind, string> = {
  messages: 'See that a process with FOYER_ROLE all or worker is running, and read its log.',
  deliveries: 'Look for a paused channel under Settings, Channels.',
  leads: 'The Leads page says why the CRM has not taken them.',
  events: 'The settings of each webhook say why it has not taken them.',
  forwards: "See that the old bot answers at the channel's forwardTo.",
};

/** What `foyer doctor` learns from the database, and from the same checks as the console's buttons. */
export async function examine(server: Server): Promise<Section[]> {
  const sections = [await examineDatabase(server)];
  for (const workspaceId of await listWorkspaceIds(server.db.shared)) {
    sections.push(await examineWorkspace(server, workspaceId).catch((error) => unreadable(workspaceId, error)));
  }
  return sections;
}

function unreadable(workspaceId: string, error: unknown): Section {
  if (!(error instanceof ZodError)) throw error;
  const verdict = problem(prettifyError(error), 'Correct them under the version of Foyer that stored them.');
  return { name: `Workspace ${workspaceId}`, findings: [{ title: 'Its stored settings are not valid', ...verdict }] };
}

async function examineDatabase({ db: { store } }: Server): Promise<Section> {
  const { rows } = await store.query(`
    select current_setting('server_version') as version, current_user as role,
      pg_size_pretty(pg_database_size(current_database())) as size, current_setting('fsync') = 'on' as syncs,
      row_security_active('workspaces') as confined`);
  const { version, role, size, syncs, confined } = rows[0] ?? {};
  const isolated = (await listTables(store)).filter((table) => table.isolated).length;
  const about = `${store.peers ? 'PostgreSQL' : 'The embedded PostgreSQL'} ${version} holds ${size}.`;
  const verdicts: Record<string, Verdict> = {
    Storage: syncs ? ok(about) : warning(`${about} A power cut could corrupt it.`, 'Set fsync = on.'),
    Role: confined
      ? ok(`Queries run as ${role}, under row-level security on ${isolated} tables.`)
      : problem(`Row-level security does not bind ${role}.`, 'Connect directly, or through a pool in session mode.'),
    'Secret key': ok('It is the one that this database was set up with. No backup holds it: keep a copy elsewhere.'),
  };
  return { name: 'Database', findings: Object.entries(verdicts).map(([title, verdict]) => ({ title, ...verdict })) };
}

async function examineWorkspace(server: Server, workspaceId: string): Promise<Section> {
  const { db, vault, outbound, clock } = server;
  const { setup, channels, crm, backlog } = await db.inWorkspace(workspaceId, async (tx) => ({
    setup: await readSetup(tx, server),
    channels: (await listOwn(tx, server)).filter(({ enabled }) => enabled),
    crm: connectCrm(await getCrm(tx, vault), outbound, clock),
    backlog: await readBacklog(tx, clock.now()),
  }));
  const name = `Workspace ${setup.workspace.slug}`;
  if (setup.workspace.suspended) return { name, findings: [{ title: 'Checks', ...skipped('It is suspended.') }] };

  const checks = [
    ...channels.map(async (channel) => {
      const { key, pausedReason } = channel;
      const paused = pausedReason ? [{ title: 'Paused', ...problem(pausedReason, 'Mend that, then resume it.') }] : [];
      return under(`Channel ${key}`, [...paused, ...(await checkChannel(channel, outbound))]);
    }),
    ...[...setup.connections].map(async ([key = '', settings]) => {
      const title = `Model ${key}`;
      if (key === setup.workspace.transcription) return [{ title, ...skipped('Only a voice note can try it.') }];
      const { ok: works, text, ms } = await tryModel(server, setup.workspace, key, settings);
      const mend = 'Check its address, model and key under Settings, Models.';
      return [{ title, ...(works ? ok(`It answered in ${ms} ms.`) : problem(text, mend)) }];
    }),
    crm ? checkCrm(crm).then((findings) => under('CRM', findings)) : [],
  ];
  return { name, findings: [...(await Promise.all(checks)).flat(), ...judgeBacklog(backlog)] };
}

const under = (what: string, findings: Finding[]): Finding[] =>
  findings.map((finding) => ({ ...finding, title: `${what} / ${finding.title}` }));

function judgeBacklog(backlog: Backlog[]): Finding[] {
  const stuck = backlog.filter(({ longestMs }) => longestMs > STUCK_AFTER_MS);
  if (stuck.length === 0) return [{ title: 'Waiting work', ...ok('Nothing is stuck.') }];
  return stuck.map(({ kind, count, longestMs }) => {
    const waited = Duration.fromObject({ minutes: Math.floor(longestMs / MINUTE) }, { locale: 'en' }).rescale();
    return { title: `Waiting ${kind}`, ...problem(`${count}, the oldest for ${waited.toHuman()}.`, WHEN_STUCK[kind]) };
  });
}

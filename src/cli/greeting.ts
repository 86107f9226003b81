import { basename, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { addressOf } from '../domain/accounts/links.ts';
import { issueOwnerLink } from '../domain/accounts/redeem.ts';
import { isConnection, missingSettings } from '../domain/channels/channels.ts';
import { readableSetups } from '../pipeline/rounds.ts';
import type { LiveChannel, Setup } from '../pipeline/setup.ts';
import { nameDatabase } from './database.ts';
import type { RunningServer } from './server.ts';
import type { Settings } from './settings.ts';

const STARTER = fileURLToPath(new URL('../../examples/lead-capture/workspace.yaml', import.meta.url));

/** What the terminal shows at start-up. Until the server has an owner, that includes a fresh link to become it. */
export async function greeting({ url, services }: RunningServer, settings: Settings): Promise<string> {
  if (settings.role === 'worker') return `A Foyer worker is running at ${url}, where it serves only its health.`;
  const setups = await readableSetups(services, services.pipeline.setups);
  const program = process.argv[1] ?? '';
  const foyer = basename(program) === 'foyer' ? 'foyer' : `node ${typed(program)}`;
  const link = await services.db.transaction((tx) => issueOwnerLink(tx, services.clock.now()));
  return [
    `Foyer is running at ${url}, on ${nameDatabase(settings)}.`,
    ...(settings.role === 'http' ? ['It only serves requests: a process with FOYER_ROLE=worker must answer.'] : []),
    `WhatsApp's callback URL is ${services.publicUrl}/webhooks/whatsapp`,
    ...setups.flatMap((setup) => ['', ...describeWorkspace(setup)]),
    '',
    'In another terminal, in this folder, talk to a starter or add it to this server:',
    `  ${foyer} chat ${typed(STARTER)}`,
    `  ${process.env.FOYER_DATA ? `FOYER_DATA=${typed(settings.dataDir)} ` : ''}${foyer} apply ${typed(STARTER)}`,
    '',
    link
      ? `To begin, open this one-time link and create your account:\n  ${addressOf(link, services.publicUrl).url}`
      : `Sign in at ${services.publicUrl}`,
    '',
  ].join('\n');
}

/** A path as one would type it in a shell here. */
function typed(path: string): string {
  const near = relative(process.cwd(), path);
  const shortest = near && !near.startsWith('..') ? near : path;
  return /^[\w@./\\:-]+$/.test(shortest) ? shortest : `'${shortest.replaceAll("'", "'\\''")}'`;
}

function describeWorkspace({ workspace, agents, channels, modelsFor }: Setup): string[] {
  const agentLines = [...agents.values()].map(({ key, enabled, settings, published }) => {
    if (!enabled) return `  Agent ${key} is switched off.`;
    const reach = {
      canary: `is in canary: it answers only members and its listed numbers (${settings.canary.length})`,
      percentage: `answers members, its listed numbers and ${settings.percentage}% of everyone else`,
      everyone: 'answers everyone',
    }[settings.rollout];
    return `  Agent ${key} ${reach}. Model: ${modelsFor(published.model)[0]?.name ?? 'switched off'}.`;
  });
  const channelLines = [...channels.values()]
    .filter(({ settings }) => isConnection(settings))
    .map((channel) => `  Channel ${channel.key} ${stateOf(channel)}`);
  return [`Workspace ${workspace.slug}`, ...agentLines, ...channelLines];
}

function stateOf({ enabled, connected, settings, pausedReason }: LiveChannel): string {
  if (!enabled) return 'is switched off.';
  if (!connected) return `is not connected: it lacks ${missingSettings(settings).join(', ')}.`;
  return pausedReason ? `is paused. ${pausedReason}` : 'is connected.';
}

import { greeting } from './greeting.ts';
import { findModelKeys } from './model-keys.ts';
import { startServer } from './server.ts';
import type { Settings } from './settings.ts';
import { warmUpSooner } from './warm-up.ts';
import { withPlatform } from './with-platform.ts';
import { readWorkspaceWithEvals } from './workspace-file.ts';

export async function serve(settings: Settings, paths: string[]): Promise<void> {
  warmUpSooner();
  const files = await Promise.all(paths.map(readWorkspaceWithEvals));
  await withPlatform(settings, async (platform) => {
    const server = await startServer(platform, settings, files, findModelKeys(process.env));
    // Under npm, one Ctrl-C arrives twice.
    const stopped = new Promise((stop) => process.on('SIGINT', stop).on('SIGTERM', stop));
    console.log(await greeting(server, settings));
    await stopped;
    console.log('Finishing what is under way…');
    await server.stop();
  });
}

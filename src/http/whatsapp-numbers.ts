import type { Change } from '../connectors/whatsapp/webhook.ts';
import type { WhatsAppSettings } from '../contract/channel.ts';
import { listDirectory } from '../domain/workspaces/directory.ts';
import { readableSetups } from '../pipeline/rounds.ts';
import type { LiveChannel, Setup } from '../pipeline/setup.ts';
import { SECOND } from '../platform/clock.ts';
import type { Services } from './services.ts';

export type WhatsAppNumber = LiveChannel & { settings: WhatsAppSettings };

export interface WhatsAppNumbers {
  /** The channels that say a change is theirs, oldest workspace first. Only a secret can prove it. */
  claiming(change: Change): Promise<WhatsAppNumber[]>;
  all(): Promise<WhatsAppNumber[]>;
}

/** In case a signal from another process was lost. */
const KEEP_DIRECTORY_MS = 5 * SECOND;

export function whatsAppNumbers(services: Services): WhatsAppNumbers {
  const { db, pipeline } = services;
  let directory: Promise<Map<string, string[]>> | undefined;
  let readAt = 0;
  db.signals.subscribe(({ topic }) => {
    if (topic === 'settings') readAt = 0;
  });

  async function readDirectory(): Promise<Map<string, string[]>> {
    const workspaces = new Map<string, string[]>();
    for (const kind of ['whatsapp-number', 'whatsapp-account'] as const) {
      for (const { key, workspaceId } of await listDirectory(db.shared, kind)) {
        workspaces.set(key, [...(workspaces.get(key) ?? []), workspaceId]);
      }
    }
    return workspaces;
  }

  async function workspacesListing(key: string): Promise<string[]> {
    if (!directory || Date.now() > readAt + KEEP_DIRECTORY_MS) {
      readAt = Date.now();
      directory = readDirectory();
      directory.catch(() => (readAt = 0));
    }
    return (await directory).get(key) ?? [];
  }

  return {
    async claiming({ phoneNumberId, businessAccountId }) {
      const workspaceIds = await workspacesListing(phoneNumberId ?? businessAccountId);
      const numbers = numbersOf(await Promise.all(workspaceIds.map((id) => pipeline.setups.get(id))));
      return numbers.filter(({ settings }) =>
        phoneNumberId ? settings.phoneNumberId === phoneNumberId : settings.businessAccountId === businessAccountId,
      );
    },
    all: async () => numbersOf(await readableSetups(services, pipeline.setups)),
  };
}

function numbersOf(setups: Setup[]): WhatsAppNumber[] {
  return setups
    .flatMap((setup) => [...setup.channels.values()])
    .filter((channel): channel is WhatsAppNumber => channel.settings.kind === 'whatsapp' && channel.enabled);
}

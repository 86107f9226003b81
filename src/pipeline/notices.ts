import { sendMail } from '../connectors/email/send.ts';
import { sendWebhook } from '../connectors/webhook/send.ts';
import { ALERT_TITLES, type DestinationKind, pathToMend } from '../contract/alert.ts';
import { getDestinations, recordTry } from '../domain/alerts/destinations.ts';
import { dropNotice, findNotice, retryNotice } from '../domain/alerts/notices.ts';
import { getWorkspace } from '../domain/workspaces/workspaces.ts';
import { OutboundError } from '../platform/outbound.ts';
import type { Platform } from '../platform/platform.ts';
import type { Job } from '../platform/worker.ts';

/** With no public address, a notice names its screen by the path alone. */
export type Sender = Platform & { publicUrl?: string };

interface Notice {
  id: string;
  type: 'alert.raised' | 'alert.test';
  at: Date;
  kind?: string;
  title: string;
  text: string;
  path(slug: string): string;
}

/** Nobody is woken for trouble that is already over. */
export async function sendNotice(platform: Sender, { workspaceId, id }: Job): Promise<void> {
  const { db, clock } = platform;
  const due = await db.inWorkspace(workspaceId, (tx) => findNotice(tx, id));
  if (!due) return;
  const { destination, tries, kind, text, raisedAt: at, resolvedAt } = due;
  const path = (slug: string) => pathToMend(slug, due);
  const notice: Notice = { id, type: 'alert.raised', at, kind, title: ALERT_TITLES[kind], text, path };
  const failure = resolvedAt ? null : await notify(platform, workspaceId, destination, notice);
  await db.inWorkspace(workspaceId, (tx) => (failure ? retryNotice(tx, id, tries, clock.now()) : dropNotice(tx, id)));
}

/** Returns why it failed, if it did. */
export function sendTestNotice(platform: Sender, workspaceId: string, to: DestinationKind): Promise<string | null> {
  return notify(platform, workspaceId, to, {
    id: crypto.randomUUID(),
    type: 'alert.test',
    at: new Date(platform.clock.now()),
    title: 'A test of alerts',
    text: 'Nothing is wrong. Real alerts will reach you in the same way.',
    path: (slug) => `/w/${slug}/settings/alerts`,
  });
}

async function notify(platform: Sender, workspaceId: string, to: DestinationKind, notice: Notice) {
  const failure = await send(platform, workspaceId, to, notice).catch((error) => {
    if (error instanceof OutboundError) return error.message;
    throw error;
  });
  await platform.db.inWorkspace(workspaceId, (tx) => recordTry(tx, to, failure));
  return failure;
}

async function send(platform: Sender, workspaceId: string, to: DestinationKind, notice: Notice) {
  const { db, vault, outbound, clock, publicUrl = '' } = platform;
  const { slug, name, email, webhook } = await db.inWorkspace(workspaceId, async (tx) => ({
    ...(await getWorkspace(tx)),
    ...(await getDestinations(tx, vault)),
  }));
  const { id, type, at, kind, title, text } = notice;
  const url = publicUrl + notice.path(slug);

  if (to === 'email' && email) {
    await sendMail(outbound, email, { id, to: email.to, subject: `${name}: ${title}`, text: `${text}\n\n${url}\n` });
    return null;
  }
  if (to === 'webhook' && webhook) {
    const data = { workspace: slug, kind, title, text, url };
    const { status } = await sendWebhook(outbound, webhook, { id, type, at, data }, clock.now());
    return status >= 200 && status < 300 ? null : `${new URL(webhook.url).host} answered with status ${status}.`;
  }
  return `No ${to} is set up for alerts. Save one first.`;
}

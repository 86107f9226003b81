import { sendMail } from '../connectors/email/send.ts';
import { type Failure, sendWebhook } from '../connectors/webhook/send.ts';
import { ALERT_TITLES, type DestinationKind, pathToMend } from '../contract/alert.ts';
import { getDestinations, recordTry } from '../domain/alerts/destinations.ts';
import { dropNotice, findNotice, retryNotice } from '../domain/alerts/notices.ts';
import { getWorkspace } from '../domain/workspaces/workspaces.ts';
import { OutboundError } from '../platform/outbound.ts';
import type { Platform } from '../platform/platform.ts';
import type { Job } from '../platform/worker.ts';

/** With no public address, a notice names its screen by the path alone. */
export type Alerting = Platform & { publicUrl?: string };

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
export async function sendNotice(platform: Alerting, { workspaceId, id }: Job): Promise<void> {
  const { db, clock } = platform;
  const due = await db.inWorkspace(workspaceId, (tx) => findNotice(tx, id));
  if (!due) return;
  const { destination, tries, kind, text, raisedAt: at, resolvedAt } = due;
  const path = (slug: string) => pathToMend(slug, due);
  const notice: Notice = { id, type: 'alert.raised', at, kind, title: ALERT_TITLES[kind], text, path };
  const failure = resolvedAt ? undefined : await notify(platform, workspaceId, destination, notice);
  await db.inWorkspace(workspaceId, (tx) =>
    failure && !failure.isFinal ? retryNotice(tx, id, tries, clock.now(), failure.retryAfterMs) : dropNotice(tx, id),
  );
}

/** Returns why it failed, if it did. */
export async function sendTestNotice(
  platform: Alerting,
  workspaceId: string,
  to: DestinationKind,
): Promise<string | null> {
  const failure = await notify(platform, workspaceId, to, {
    id: crypto.randomUUID(),
    type: 'alert.test',
    at: new Date(platform.clock.now()),
    title: 'A test of alerts',
    text: 'Nothing is wrong. Real alerts will reach you in the same way.',
    path: (slug) => `/w/${slug}/settings/alerts`,
  });
  return failure?.reason ?? null;
}

async function notify(platform: Alerting, workspaceId: string, to: DestinationKind, notice: Notice) {
  const failure = await send(platform, workspaceId, to, notice).catch((error): Failure => {
    if (error instanceof OutboundError) return { reason: error.message };
    throw error;
  });
  await platform.db.inWorkspace(workspaceId, (tx) => recordTry(tx, to, failure?.reason ?? null));
  return failure;
}

async function send(
  platform: Alerting,
  workspaceId: string,
  to: DestinationKind,
  notice: Notice,
): Promise<Failure | undefined> {
  const { db, vault, outbound, clock, publicUrl = '' } = platform;
  const { slug, name, email, webhook } = await db.inWorkspace(workspaceId, async (tx) => ({
    ...(await getWorkspace(tx)),
    ...(await getDestinations(tx, vault)),
  }));
  const { id, type, at, kind, title, text } = notice;
  const url = publicUrl + notice.path(slug);

  if (to === 'email' && email) {
    const mail = { id, to: email.to, subject: `${name}: ${title}`, text: `${text}\n\n${url}\n` };
    const refused = (await sendMail(outbound, email, mail)).join(', ');
    // The others have it, and would get it again.
    return refused ? { reason: `${email.host} did not take the email for ${refused}.`, isFinal: true } : undefined;
  }
  if (to === 'webhook' && webhook) {
    const data = { workspace: slug, kind, title, text, url };
    return sendWebhook(outbound, webhook, { id, type, at, data }, clock.now());
  }
  return { reason: `No ${to} is set up for alerts. Save one first.` };
}

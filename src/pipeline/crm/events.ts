import { sendMail } from '../../connectors/email/send.ts';
import { joined } from '../../connectors/fields.ts';
import { type Failure, sendWebhook, type WebhookEvent } from '../../connectors/webhook/send.ts';
import type { WebhookSettings } from '../../contract/lead.ts';
import { raiseAlert, resolveAlert } from '../../domain/alerts/alerts.ts';
import { getDestinations } from '../../domain/alerts/destinations.ts';
import { nextTry, TRIES_BEFORE_ALERT } from '../../domain/crm/back-off.ts';
import { getRecruiter } from '../../domain/crm/settings.ts';
import { type DueEvent, findDueEvent, settleEvent } from '../../domain/events/events.ts';
import { listWebhooks, recordWebhookTry, saveWebhook } from '../../domain/events/webhooks.ts';
import type { Workspace } from '../../domain/workspaces/workspaces.ts';
import { OutboundError } from '../../platform/outbound.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Job } from '../../platform/worker.ts';
import type { Setups } from '../setup.ts';

/** One try of one event. It is tried until it is taken, with the same ID, and holds back later ones on its subject. */
export async function sendEvent(platform: Platform, setups: Setups, publicUrl: string, job: Job): Promise<void> {
  const { db, vault, queue, clock } = platform;
  const { event, webhooks } = await db.inWorkspace(job.workspaceId, async (tx) => ({
    event: await findDueEvent(tx, job.id, clock.now()),
    webhooks: await listWebhooks(tx, vault),
  }));
  if (!event) return;
  const webhook = webhooks.find(({ id }) => id === event.webhookId);
  const { workspace } = await setups.get(job.workspaceId);
  const url = `${publicUrl}/w/${workspace.slug}/inbox/${event.data.conversationId}`;
  const failure: Failure | undefined = webhook
    ? await postEvent(platform, webhook.settings, { ...event, data: { ...event.data, workspace: workspace.slug, url } })
    : await mailRecruiter(platform, workspace, event, `${publicUrl}/w/${workspace.slug}/leads/applications`);

  await db.inWorkspace(job.workspaceId, async (tx) => {
    const tries = event.tries + 1;
    const isGone = failure?.isFinal;
    if (webhook && isGone) await saveWebhook(tx, vault, 'webhook receiver', webhook.key, { enabled: false });
    if (webhook) await recordWebhookTry(tx, webhook, failure?.reason ?? null);
    else if (!failure) await resolveAlert(tx, 'crm-failing', 'recruiter');
    await settleEvent(tx, queue, event, failure ? nextTry(tries, clock.now(), failure.retryAfterMs) : null);
    if (!failure || (tries < TRIES_BEFORE_ALERT && !isGone)) return;
    const [subject, whom] = webhook
      ? [`webhook ${webhook.key}`, `the webhook "${webhook.key}"`]
      : ['recruiter', 'the recruiter'];
    await raiseAlert(tx, { kind: 'crm-failing', subject, text: `Nothing is reaching ${whom}. ${failure.reason}` });
  });
}

/** Returns why it failed, if it did. */
export async function postEvent(
  { outbound, clock }: Pick<Platform, 'outbound' | 'clock'>,
  { url, signingSecret, accessToken }: WebhookSettings,
  event: WebhookEvent,
): Promise<Failure | undefined> {
  if (!signingSecret) return { reason: 'It has no signing secret.' };
  return sendWebhook(outbound, { url, secret: signingSecret, accessToken }, event, clock.now()).catch(failureOfSilence);
}

async function mailRecruiter(platform: Platform, workspace: Workspace, { id, data }: DueEvent, url: string) {
  const { db, vault, outbound } = platform;
  const { recruiter, email } = await db.inWorkspace(workspace.id, async (tx) => ({
    recruiter: await getRecruiter(tx),
    ...(await getDestinations(tx, vault)),
  }));
  if (!recruiter) return undefined;
  if (!email) return { reason: 'No mail server is set up for alerts.' };
  const cv = data.cvFileId ? 'The CV is with the application:' : 'No CV has come yet:';
  const text = joined(
    [joined([data.name, data.role, data.phone, data.email], '\n'), data.notes, `${cv} ${url}`].flat(),
    '\n\n',
  );
  const mail = { id, to: [recruiter], subject: `${workspace.name}: A job application`, text };
  return sendMail(outbound, email, mail).then(() => undefined, failureOfSilence);
}

function failureOfSilence(error: unknown): Failure {
  if (error instanceof OutboundError) return { reason: error.message };
  throw error;
}

import { sendMail } from '../../connectors/email/send.ts';
import { joined } from '../../connectors/fields.ts';
import { type Failure, sendWebhook, type WebhookEvent } from '../../connectors/webhook/send.ts';
import type { WebhookSettings } from '../../contract/lead.ts';
import { raiseAlert, resolveAlert } from '../../domain/alerts/alerts.ts';
import { getDestinations } from '../../domain/alerts/destinations.ts';
import { unseal } from '../../domain/connections/secrets.ts';
import { nextTry, TRIES_BEFORE_ALERT } from '../../domain/crm/back-off.ts';
import { getRecruiter } from '../../domain/crm/settings.ts';
import { type DueEvent, dropEvent, findDueEvent, postponeEvent } from '../../domain/events/events.ts';
import { recordWebhookTry, saveWebhook } from '../../domain/events/webhooks.ts';
import type { Workspace } from '../../domain/workspaces/workspaces.ts';
import type { Tx } from '../../platform/database/database.ts';
import { batchedStep } from '../../platform/database/step.ts';
import { OutboundError } from '../../platform/outbound.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Vault } from '../../platform/vault.ts';
import type { Handler, Job } from '../../platform/worker.ts';
import type { Setups } from '../setup.ts';

/**
 * One try of one event. It is tried until it is taken, with the same ID, and holds back later ones on its subject.
 * One that is taken at once needs no transaction, so events keep up with the turns that make them.
 */
export function eventSender(platform: Platform, setups: Setups, publicUrl: string): Handler {
  const { db, vault, queue, clock } = platform;
  const [find, drop] = [batchedStep(db, findDueEvent, 'together'), batchedStep(db, dropEvent, 'together')];

  async function send(job: Job, event: DueEvent): Promise<Failure | undefined> {
    const { workspace } = await setups.get(job.workspaceId);
    const home = `${publicUrl}/w/${workspace.slug}`;
    if (!event.webhook) return mailRecruiter(platform, workspace, event, `${home}/leads/applications`);
    const data = { ...event.data, workspace: workspace.slug, url: `${home}/inbox/${event.data.conversationId}` };
    return postEvent(platform, unseal(job, vault, event.webhook), { ...event, data, at: new Date(event.at) });
  }

  return async (job) => {
    const { workspaceId } = job;
    const event = await find({ ...job, now: clock.now() });
    if (!event) return;
    const failure = await send(job, event);
    const dueAt = failure && nextTry(event.tries + 1, clock.now(), failure.retryAfterMs);
    const wasWell = event.webhook?.failure === null;
    if (failure || !wasWell) {
      await db.inWorkspace(workspaceId, async (tx) => {
        await noteTry(tx, vault, event, failure);
        if (dueAt) await postponeEvent(tx, event, dueAt);
      });
    }
    if (dueAt) return;
    const next = (await drop(job)).map((id) => ({ workspaceId, id }));
    if (next.length > 0) await db.transaction((tx) => queue.add(tx, 'event', next));
  };
}

/** Keeps the receiver's state and its alert true. */
async function noteTry(tx: Tx, vault: Vault, { webhook, tries }: DueEvent, failure?: Failure): Promise<void> {
  const isGone = failure?.isFinal;
  if (webhook && isGone) await saveWebhook(tx, vault, 'webhook receiver', webhook.key, { enabled: false });
  if (webhook) await recordWebhookTry(tx, webhook, failure?.reason ?? null);
  else if (!failure) await resolveAlert(tx, 'crm-failing', 'recruiter');
  if (!failure || (tries + 1 < TRIES_BEFORE_ALERT && !isGone)) return;
  const [subject, whom] = webhook
    ? [`webhook ${webhook.key}`, `the webhook "${webhook.key}"`]
    : ['recruiter', 'the recruiter'];
  await raiseAlert(tx, { kind: 'crm-failing', subject, text: `Nothing is reaching ${whom}. ${failure.reason}` });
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

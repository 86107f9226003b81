import type { SlackSettings } from '../../contract/channel.ts';
import type { Attachment } from '../../contract/message.ts';
import type { Outbound } from '../../platform/outbound.ts';
import type { Send, SendFailure, SendOutcome } from '../channel.ts';
import { fields, string } from '../fields.ts';
import {
  FILE_MISSING,
  failed,
  failedBeforeSending,
  failureOfSilence,
  failureOfStatus,
  fileTooLarge,
} from '../outcomes.ts';
import { slackApi } from './api.ts';
import { toMrkdwn } from './mrkdwn.ts';

const DEADLINE_MS = 60_000;
const FILE_ORIGINS = ['https://files.slack.com', 'https://files.slack-gov.com'];

export function slackFiles(settings: SlackSettings, outbound: Outbound) {
  const api = slackApi(settings, outbound);
  /** Neither the token nor a file goes anywhere but to Slack or to the API's own host. */
  const isSlacks = (address: string) =>
    URL.canParse(address) && [...FILE_ORIGINS, new URL(settings.apiUrl).origin].includes(new URL(address).origin);

  async function upload(address: string, body: Uint8Array): Promise<SendFailure | undefined> {
    if (!isSlacks(address)) return { kind: 'permanent', reason: 'Slack gave no address of its own for the upload.' };
    const headers = { 'content-type': 'application/octet-stream' };
    return outbound
      .request(address, { method: 'POST', headers, body, timeoutMs: DEADLINE_MS })
      .then(({ status }) => (status === 200 ? undefined : failureOfStatus(status, 'Slack API')), failureOfSilence);
  }

  async function send({ to, part, file }: Send, { name = 'file' }: Attachment): Promise<SendOutcome> {
    if (!file) return failed(FILE_MISSING);
    const slot = await api('files.getUploadURLExternal', { filename: name, length: file.length });
    if (slot.failure) return failedBeforeSending(slot.failure);
    const uploadFailure = await upload(string(slot.body.upload_url) ?? '', file);
    if (uploadFailure) return failedBeforeSending(uploadFailure);

    const id = string(slot.body.file_id) ?? '';
    const { failure } = await api('files.completeUploadExternal', {
      files: [{ id }],
      channel_id: to.channel,
      thread_ts: to.threadTs,
      // A comment cannot be told to leave a bare "@here" alone, so an invisible joiner breaks the word.
      initial_comment: toMrkdwn(part.text).replace(/(?<![\w/])@(?=\w)/g, '@\u2060') || undefined,
    });
    return failure ? failed(failure) : { accepted: true, externalId: id };
  }

  async function download({ source }: Attachment, maxBytes: number): Promise<Uint8Array> {
    const { body, failure } = await api('files.info', { file: source });
    if (failure) throw new Error(`Slack did not hand over the file. ${failure.reason}`);
    const file = fields(body.file);
    if (Number(file.size) > maxBytes) throw fileTooLarge(maxBytes);
    const address = string(file.url_private_download) ?? string(file.url_private) ?? '';
    if (!isSlacks(address)) throw new Error('The file is kept outside Slack, so it was not fetched.');

    const response = await outbound.request(address, {
      headers: { authorization: `Bearer ${settings.botToken}` },
      timeoutMs: DEADLINE_MS,
      maxBytes,
      followRedirects: true,
    });
    // To a token that may not read the file, Slack shows its sign-in page.
    const isPage = String(response.headers['content-type']).startsWith('text/html');
    if (response.status === 200 && (!isPage || response.body.length === file.size)) return response.body;
    throw new Error(`Slack answered with something other than the file (HTTP ${response.status}). Check files:read.`);
  }

  return { send, download };
}

import { z } from 'zod';
import type { ModelSettings } from '../../contract/model.ts';
import type { Outbound } from '../../platform/outbound.ts';
import { ModelError } from './model.ts';
import { callOpenAi } from './openai.ts';

/** The service goes by the upload's name. WhatsApp's voice notes are `audio/ogg; codecs=opus`. */
const EXTENSIONS = new Map([
  ['audio/ogg', 'ogg'],
  ['audio/opus', 'ogg'],
  ['audio/mpeg', 'mp3'],
  ['audio/mp4', 'm4a'],
  ['audio/x-m4a', 'm4a'],
  ['audio/wav', 'wav'],
  ['audio/x-wav', 'wav'],
  ['audio/flac', 'flac'],
  ['audio/webm', 'webm'],
]);

/** What is said in a recording, or nothing if nobody speaks. Throws a `ModelError`. */
export async function transcribe(
  settings: ModelSettings,
  outbound: Outbound,
  audio: { bytes: Uint8Array; mimeType: string },
): Promise<string> {
  const type = audio.mimeType.replace(/;.*/, '').trim().toLowerCase();
  const extension = EXTENSIONS.get(type);
  if (!extension) throw new ModelError('permanent', `A recording of the type ${type} cannot be transcribed.`);

  const form = new FormData();
  form.set('model', settings.model);
  form.set('file', new Blob([audio.bytes as Uint8Array<ArrayBuffer>], { type }), `recording.${extension}`);
  const encoded = new Response(form);
  const { text } = await callOpenAi(settings, outbound, {
    path: '/audio/transcriptions',
    contentType: String(encoded.headers.get('content-type')),
    body: Buffer.from(await encoded.arrayBuffer()),
    timeoutMs: settings.timeoutMs,
    answer: z.object({ text: z.string() }),
  });
  return text.toWellFormed().trim();
}

import { crc32 } from 'node:zlib';

/** The endpoints that only the OpenAI API has. Each gives the body of its answer, or a fault. */

type Fault = { status: number; message?: string };
type Outcome<Value> = Value | Fault | 'hang';

export interface Extras {
  /** What every recording says. */
  transcript: Outcome<string>;
  transcriptions: { model: string; name: string; type: string; bytes: Buffer }[];
  /** By default, texts are alike as far as they share words. */
  embed: (text: string) => Outcome<number[]>;
  embeddings: { model: string; input: string[] }[];
}

const AUDIO_NAME = /\.(flac|mp3|mp4|mpeg|mpga|m4a|ogg|wav|webm)$/;
const MAX_AUDIO_BYTES = 25 * 1024 * 1024;
const tokensOf = (text: string) => Buffer.byteLength(text) / 4;
const refuse = (message: string) => ({ status: 400, message });

export const defaultExtras = (): Extras => ({
  transcript: 'This is a voice note.',
  transcriptions: [],
  embed: bagOfWords,
  embeddings: [],
});

function bagOfWords(text: string): number[] {
  const vector = Array(256).fill(0);
  for (const word of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []) vector[crc32(word) % vector.length]++;
  return vector;
}

async function embeddings(extras: Extras, bytes: Buffer): Promise<Outcome<{ body: object }>> {
  const { model, input: given, encoding_format: format = 'float' } = JSON.parse(bytes.toString());
  const input: string[] = [given ?? []].flat();
  extras.embeddings.push({ model, input });
  if (!model) return refuse('you must provide a model parameter');
  if (input.length === 0 || input.length > 2048 || input.some((text) => text === '' || !text.isWellFormed()))
    return refuse("'$.input' is invalid");
  if (input.some((text) => tokensOf(text) > 8192)) return refuse("This model's maximum context length is 8192 tokens");
  if (tokensOf(input.join('')) > 300_000) return refuse('max 300000 tokens per request');

  const vectors = input.map((text) => extras.embed(text));
  const fault = vectors.find((vector) => !Array.isArray(vector));
  if (fault) return fault as Fault;
  const encode = (vector) =>
    format === 'float' ? vector : Buffer.from(Float32Array.from(vector).buffer).toString(format);
  // The order is not promised, which is what `index` is for.
  const data = vectors.map((vector, index) => ({ object: 'embedding', index, embedding: encode(vector) })).reverse();
  return { body: { object: 'list', model, data, usage: { prompt_tokens: 8, total_tokens: 8 } } };
}

async function transcriptions(extras: Extras, bytes: Buffer, type = ''): Promise<Outcome<{ body: object }>> {
  const form = await new Response(bytes as any, { headers: { 'content-type': type } }).formData().catch(() => {});
  if (!form) return refuse('Could not parse multipart form');
  const [file, model] = [form.get('file'), form.get('model') as string];
  if (!model || !(file instanceof File)) return refuse('file and model are required');
  const audio = Buffer.from(await file.arrayBuffer());
  extras.transcriptions.push({ model, name: file.name, type: file.type, bytes: audio });
  if (audio.length > MAX_AUDIO_BYTES) return { status: 413, message: 'Maximum content size limit exceeded' };
  if (audio.length === 0 || !AUDIO_NAME.test(file.name)) return refuse('Invalid file format.');
  const { transcript } = extras;
  return typeof transcript === 'string' && transcript !== 'hang' ? { body: { text: transcript } } : transcript;
}

export const EXTRA_PATHS = { '/v1/embeddings': embeddings, '/v1/audio/transcriptions': transcriptions };

import { afterAll, expect, test } from 'vitest';
import { embedTexts } from '../../../src/connectors/models/embeddings.ts';
import { transcribe } from '../../../src/connectors/models/transcription.ts';
import { ModelSettings } from '../../../src/contract/model.ts';
import { createOutbound } from '../../../src/platform/outbound.ts';
import { startModels } from '../../simulators/models.ts';

const models = await startModels();
const outbound = createOutbound(['127.0.0.1']);
afterAll(() => Promise.all([models.close(), outbound.close()]));

function connect(api: 'openai' | 'anthropic' = 'openai') {
  const model = models.add({ api });
  return { model, settings: ModelSettings.parse(model.settings) };
}
const voiceNote = { bytes: Buffer.from('OggS\0\xff voice', 'latin1'), mimeType: 'audio/ogg; codecs=opus' };

test('a voice note is uploaded whole, under a name that says its type', async () => {
  const { model, settings } = connect();
  model.transcript = ' أريد فيلا في دبي ';
  expect(await transcribe(settings, outbound, voiceNote)).toBe('أريد فيلا في دبي');
  expect(model.transcriptions).toMatchObject([{ name: 'recording.ogg', bytes: voiceNote.bytes }]);
});

test('a transcription that fails says why', async () => {
  const { model, settings } = connect();
  await expect(transcribe(settings, outbound, { ...voiceNote, mimeType: 'audio/amr' })).rejects.toThrow('audio/amr');
  await expect(transcribe(connect('anthropic').settings, outbound, voiceNote)).rejects.toThrow('api: openai');
  await expect(transcribe({ ...settings, apiKey: 'wrong-key' }, outbound, voiceNote)).rejects.toThrow(/\[key].*apiKey/);
  model.transcript = { status: 503 };
  await expect(transcribe(settings, outbound, voiceNote)).rejects.toMatchObject({ kind: 'temporary' });
});

test('each text gets its own vector, whatever their number and length', async () => {
  const { model, settings } = connect();
  model.embed = (text) => [Number.parseInt(text, 10) || 0, 1];
  const texts = ['', `1 ${'😀'.repeat(20_000)}`, ...Array.from({ length: 98 }, (_, at) => String(at + 2))];
  const vectors = await embedTexts(settings, outbound, texts);
  expect(vectors.map(([first]) => first)).toEqual([...texts.keys()]);
});

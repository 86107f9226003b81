import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { MINUTE } from '../../src/platform/clock.ts';
import { fixture } from '../connectors/documents/files.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const knowledge = [
  { key: 'valuation', title: 'Valuation', text: 'A property valuation costs AED 2,750.', verified: true },
  {
    key: 'permit',
    title: 'Residence permit',
    text: 'The residence permit threshold is AED 4,350,000. It lasts ten years.',
  },
  { key: 'villas', title: 'Snagging', text: 'Snagging for villas takes two days.' },
  { key: 'commission', title: 'Commission', text: 'Our commission floor has the codeword zebra.', audience: 'members' },
];
const SPECIALIST = /specialists/;

/** The model gives these answers in turn, and then keeps giving the last. */
function answers(desk, ...planned) {
  desk.model.script = () => (planned.length > 1 ? planned.shift() : planned[0]);
}

describe('knowledge', () => {
  test('is fetched before the one model call, and a greeting brings none', async () => {
    const desk = await foyer.workspace({ knowledge });
    await desk.ask(newPhone(), 'Hello');
    expect(desk.lastRequest()).not.toContain('Passages from');
    await desk.ask(newPhone(), 'What does a valuation cost?');
    expect([desk.model.calls.length, desk.lastRequest()]).toEqual([2, expect.stringContaining('AED 2,750')]);
  });

  test('can be searched by the model, which never finds what is for members', async () => {
    const member = newPhone();
    const desk = await foyer.workspace({ knowledge, members: [{ email: 'ana@example.com', phone: member }] });
    const search = { toolCalls: [{ name: 'search_knowledge', input: { query: 'commission floor, snagging villas' } }] };
    answers(desk, search, 'يومان.');
    await desk.ask(newPhone(), 'كم يستغرق الفحص؟');
    expect(desk.lastRequest()).toContain('two days');
    expect(desk.lastRequest()).not.toContain('zebra');
    await desk.ask(member, 'What is the commission floor?');
    expect(desk.lastRequest()).toContain('zebra');
  });

  test('that is switched off is gone from the next turn', async () => {
    const desk = await foyer.workspace({ knowledge: [...knowledge] });
    await desk.ask(newPhone(), 'What does a valuation cost?');
    await desk.apply((file) => file.knowledge.shift());
    await desk.ask(newPhone(), 'What does a valuation cost?');
    expect(desk.lastRequest()).not.toContain('2,750');
  });

  test('is what the built-in answerer quotes, without its unverified figures', async () => {
    const desk = await foyer.workspace({ knowledge, agent: { model: undefined } });
    expect((await desk.ask(newPhone(), 'What does a valuation cost?')).text).toContain('AED 2,750');
    expect((await desk.ask(newPhone(), 'Tell me about the residence permit')).text).toBe('It lasts ten years.');
  });
});

describe('the figures guard', () => {
  test.each([
    ['What does a valuation cost?', 'A valuation costs 2750 dirhams.'],
    ['What does a valuation cost?', 'تكلفة التقييم ٢٧٥٠ درهم.'],
    ['Is there a viewing fee?', 'A viewing is AED 150.'],
    ['When can I come?', 'Come on 12 March at 10:30 to see the 2-bedroom flat, or ring +971 4 123 4567.'],
  ])('lets through what is verified, or is no figure: %s %s', async (question, reply) => {
    const desk = await foyer.workspace({ knowledge, agent: { instructions: 'Viewings cost AED 150.' } });
    answers(desk, reply);
    expect((await desk.ask(newPhone(), question)).text).toBe(reply);
  });

  test.each([
    ['What is the residence permit threshold?', 'You need AED 4,350,000.'],
    ['What is the residence permit threshold?', 'You need [unverified figure].'],
    ['What does a valuation cost?', 'A valuation costs USD 2,750.'],
    ['Hello', 'A valuation costs AED 2,750.'],
    ['My budget is AED 900,000', 'With AED 900,000 you have options.'],
    ['Any fees?', 'الرسوم ٧٥٠٠ درهم.'],
  ])('rewrites once, and then offers a specialist: %s %s', async (question, reply) => {
    const desk = await foyer.workspace({ knowledge });
    answers(desk, reply);
    expect((await desk.ask(newPhone(), question)).text).toMatch(SPECIALIST);
    expect(desk.model.calls).toHaveLength(2);
    expect(JSON.stringify(desk.model.calls[0]!.body)).not.toContain('4,350,000');
    const [checks] = await desk.column("select trace -> 'checks' from turns");
    expect(checks.map(({ name }) => name)).toEqual(['figures', 'figures', 'figures-replaced']);
  });

  test('checks button labels, and sends the rewrite', async () => {
    const desk = await foyer.workspace();
    const toolCalls = [{ name: 'show_choices', input: { choices: ['Under AED 1M', 'Over AED 1M'] } }];
    answers(desk, { text: 'What is your budget?', toolCalls }, 'What budget do you have in mind?');
    expect((await desk.ask(newPhone(), 'Hello')).body).toMatchObject({
      type: 'text',
      text: { body: 'What budget do you have in mind?' },
    });
  });

  test('with never stops verified figures too, and with allow or for members stops none', async () => {
    const member = newPhone();
    const members = [{ email: 'ana@example.com', phone: member }];
    const [never, allow] = [
      await foyer.workspace({ knowledge, members, agent: { figures: 'never' } }),
      await foyer.workspace({ agent: { figures: 'allow' } }),
    ];
    for (const desk of [never, allow]) answers(desk, 'It costs AED 2,750.');
    expect((await never.ask(newPhone(), 'What does a valuation cost?')).text).toMatch(SPECIALIST);
    expect((await never.ask(member, 'Hello')).text).toBe('It costs AED 2,750.');
    expect((await allow.ask(newPhone(), 'Hello')).text).toBe('It costs AED 2,750.');
  });
});

describe('memory', () => {
  async function afterLongTalk(options = {}) {
    const desk = await foyer.workspace(options);
    const phone = newPhone();
    answers(desk, 'We have a block that takes dogs.', 'Noted.');
    await desk.ask(phone, 'I have a greyhound');
    await desk.ask(newPhone(), 'My greyhound is called Rex');
    for (let n = 0; n < 15; n++) await desk.ask(phone, `Filler ${n}`);
    expect(desk.lastRequest()).not.toContain('greyhound');
    return { desk, phone };
  }

  test('recalls an earlier exchange of this conversation by its words, and nobody else’s', async () => {
    const { desk, phone } = await afterLongTalk();
    await desk.ask(phone, 'Where could greyhounds run?');
    expect(desk.lastRequest()).toMatch(/I have a greyhound.*takes dogs/);
    expect(desk.lastRequest()).not.toContain('Rex');
  });

  test('recalls by meaning when embeddings are connected', async () => {
    const vectors = foyer.models.add({ api: 'openai' });
    vectors.embed = (text) => (/greyhound|pet/.test(text) ? [1, 0] : [0, 1]);
    const { desk, phone } = await afterLongTalk({ models: { vectors: vectors.settings }, embeddings: 'vectors' });
    await desk.ask(phone, 'Remember my pet?');
    expect(desk.lastRequest()).toContain('I have a greyhound');
  });
});

describe('media', () => {
  const sendFile = (desk, phone, type, bytes, mime_type, more = {}, faults = {}) =>
    desk.replyAfter(() =>
      desk.send(phone, { type, [type]: { id: desk.number.addMedia(bytes, mime_type, faults), mime_type, ...more } }),
    );
  const voice = (desk) =>
    sendFile(desk, newPhone(), 'audio', Buffer.from('OggS'), 'audio/ogg; codecs=opus', { voice: true });
  const PHOTO = Buffer.from('not really a photo');

  test('a voice note is transcribed, and without that the person is asked to type', async () => {
    const ears = foyer.models.add({ api: 'openai' });
    const desk = await foyer.workspace({ knowledge, models: { ears: ears.settings }, transcription: 'ears' });
    ears.transcript = 'What does a valuation cost?';
    await voice(desk);
    expect(desk.lastRequest()).toMatch(/What does a valuation cost.*AED 2,750/);
    ears.transcript = { status: 500 };
    expect((await voice(desk)).text).toMatch(/type what you need/);
    expect((await voice(await foyer.workspace())).text).toMatch(/type what you need/);
  });

  test('a document is kept and becomes text', async () => {
    const desk = await foyer.workspace();
    const { bytes } = fixture('brochure.docx');
    const mime_type = 'application/octet-stream';
    const document = { id: desk.number.addMedia(bytes, mime_type), mime_type, filename: 'brochure.docx' };
    // The reader gives way to all other work, so it may take longer than a turn would wait.
    const startClock = foyer.stopClock();
    onTestFinished(startClock);
    await desk.send(newPhone(), { type: 'document', document });
    const opened = () => desk.column("select content #> '{attachments,0,opened}' from messages");
    await expect.poll(opened, { timeout: 2 * MINUTE, interval: 250 }).toContain(true);
    startClock();
    await desk.idle();
    expect(desk.lastRequest()).toContain('Closed on Fridays');
    expect(await desk.column('select length(bytes) from files')).toEqual([bytes.length]);
  });

  test('a withdrawn message takes its file with it, and no late edit brings its words back', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    for (const _ of ['withdrawn', 'kept']) await sendFile(desk, phone, 'image', PHOTO, 'image/jpeg');
    const [original_message_id] = await desk.column('select external_id from messages order by at, id');
    await desk.send(phone, { type: 'revoke', revoke: { original_message_id } });
    const message = { type: 'text', text: { body: 'My passport' } };
    await desk.send(phone, { type: 'edit', edit: { original_message_id, message } });
    expect(await desk.column('select length(bytes) from files')).toEqual([PHOTO.length]);
    expect(await desk.transcript()).not.toContain('person: My passport');
  });

  test('a file whose message is withdrawn while it is fetched is not kept', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    const { outbound } = foyer.services;
    const request = outbound.request;
    vi.spyOn(outbound, 'request').mockImplementationOnce(async (...call) => {
      await desk.send(phone, { type: 'revoke', revoke: { original_message_id: 'wamid.photo' } });
      return request(...call);
    });
    const image = { id: desk.number.addMedia(PHOTO, 'image/jpeg'), mime_type: 'image/jpeg' };
    await desk.send(phone, { type: 'image', image }, { id: 'wamid.photo' });
    await expect.poll(() => desk.rows("select from foyer_jobs.job where name = 'media'")).toEqual([]);
    expect([await desk.transcript(), await desk.rows('select from files')]).toEqual([['person: '], []]);
  });

  test('a file that cannot be fetched is told to the model, and gets one reply', async () => {
    const desk = await foyer.workspace();
    await sendFile(desk, newPhone(), 'document', PHOTO, 'application/pdf', { filename: 'cv.pdf' }, { notFound: 99 });
    expect([desk.model.calls.length, desk.lastRequest()]).toEqual([1, expect.stringContaining('could not be fetched')]);
  });

  test('an image goes to a model that takes it, and becomes a placeholder for one that does not', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    await sendFile(desk, phone, 'image', PHOTO, 'image/jpeg');
    expect(desk.lastRequest()).toContain(PHOTO.toString('base64'));
    const blind = foyer.models.add({ model: 'deepseek-v4-pro' });
    await desk.apply((file) => (file.models.main = blind.settings));
    await desk.ask(phone, 'Well?');
    expect(blind.calls).toMatchObject([
      { refused: undefined, messages: [{ text: expect.stringContaining('cannot open') }, {}, {}] },
    ]);
  });

  test('an image that the model refuses does not cost the answer', async () => {
    const desk = await foyer.workspace();
    desk.model.script = ({ body }) =>
      JSON.stringify(body).includes('base64') ? { status: 400, message: 'Could not process image' } : 'Got it.';
    expect((await sendFile(desk, newPhone(), 'image', PHOTO, 'image/jpeg')).text).toBe('Got it.');
  });
});

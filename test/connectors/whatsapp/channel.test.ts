import { describe, expect, onTestFinished, test } from 'vitest';
import { listen } from '../../support/http.ts';
import { connect, outbound } from './setup.ts';

const hello = { kind: 'text', text: 'Hello' };
const template = (parameters) => ({
  kind: 'template',
  text: '',
  template: { name: 'visit', language: 'en', parameters },
});

test('a send goes to the phone with a plus, or else to the user ID', async () => {
  const { number, send } = connect();
  const outcome = await send(hello, { to: { waId: '551187654321', userId: 'BR.1' } });
  await send(hello, { to: { userId: 'BR.1' } });
  expect(outcome).toEqual({ accepted: true, externalId: number.sends[0].id });
  expect(number.sends).toMatchObject([
    { body: { to: '+551187654321' }, text: 'Hello', callbackData: 'delivery-1' },
    { body: { recipient: 'BR.1' } },
  ]);
});

test.each([
  ['5215512345678', '525512345678'],
  ['5491123456789', '541123456789'],
  ['551187654321', '5511987654321'],
])('a test number reaches %s, whom it lists as %s, and nobody else', async (waId, listed) => {
  const { number, send } = connect();
  number.testRecipients = [listed];
  await send(hello, { to: { waId } });
  expect(number.sends).toMatchObject([{ to: listed }]);
  expect((await send(hello)).failure.code).toBe('131030');
  expect(number.refused).toHaveLength(2);
});

test('template values are cleaned, and an empty one is named', async () => {
  const { number, send } = connect();
  number.addTemplate('visit', 'en', 'See {{home}} today.');
  await send(template({ home: 'Villa\n\tSea view      ' }));
  expect(number.sends[0].body.template.components[0].parameters[0].text).toBe('Villa Sea view');
  expect((await send(template({ home: ' ' }))).failure.reason).toContain('{{home}}');
  expect((await send(template(['Villa']))).failure).toMatchObject({ kind: 'permanent', code: '132012' });
});

test.each([
  [{ code: 130429 }, 'channel-throttled'],
  [{ code: 131056 }, 'person-throttled'],
  [{ code: 131016 }, 'temporary'],
  [{ code: 131000 }, 'unknown'],
  [{ code: 131047 }, 'window-closed'],
  [{ code: 131050 }, 'opted-out'],
  [{ code: 0 }, 'channel-stopped'],
  [{ code: 250 }, 'channel-stopped'],
  [{ code: 131048 }, 'account-limited'],
  [{ code: 987654 }, 'permanent'],
  [{ status: 502 }, 'unknown'],
  [{ status: 200 }, 'unknown'],
  ['drop', 'unknown'],
] as const)('%j is %s', async (fault, kind) => {
  const { number, send } = connect();
  number.script = () => fault;
  expect((await send(hello)).failure.kind).toBe(kind);
});

test('a send past its deadline may have gone out, and one that never connected has not', async () => {
  const slow = connect(
    {},
    { ...outbound, request: (url, options) => outbound.request(url, { ...options, timeoutMs: 100 }) },
  );
  slow.number.script = () => 'accept-then-hang';
  expect((await slow.send(hello)).failure.kind).toBe('unknown');

  const gone = await listen(() => {});
  await gone.close();
  expect((await connect({ apiUrl: gone.url }).send(hello)).failure.kind).toBe('temporary');
});

test('a dead token stops the channel and is not quoted', async () => {
  const { number, channel, send } = connect();
  number.accessToken = 'rotated';
  const { failure } = await send(hello);
  expect(failure).toMatchObject({ kind: 'channel-stopped', code: '190' });
  expect(failure.reason).not.toContain(number.settings.accessToken);
  await expect(channel.indicate({}, 'wamid.1')).resolves.toBeUndefined();
});

test('typing comes with the read receipt', async () => {
  const { number, channel } = connect();
  await channel.indicate({}, 'wamid.1');
  expect(number.receipts).toMatchObject([{ messageId: 'wamid.1', typing: true }]);
});

describe('files', () => {
  const bytes = Buffer.from('%PDF-1.7');
  const attachment = { kind: 'document', mimeType: 'application/pdf', name: 'عقد.pdf' } as const;
  function fetchWith(options, maxBytes = bytes.length) {
    const { number, channel } = connect();
    return channel.fetchMedia({ ...attachment, source: number.addMedia(bytes, 'application/pdf', options) }, maxBytes);
  }

  test('are uploaded, then sent', async () => {
    const { number, send } = connect();
    await send({ kind: 'file', text: 'Your lease', attachment }, { file: bytes });
    const { id, ...rest } = number.sends[0].body.document;
    expect(rest).toEqual({ caption: 'Your lease', filename: 'عقد.pdf' });
    expect(number.media.get(id)?.bytes).toEqual(bytes);
  });

  test('that WhatsApp does not take are refused with its limit, and one at the limit goes', async () => {
    const { send } = connect();
    const sendFile = (mimeType, size) =>
      send({ kind: 'file', text: '', attachment: { kind: 'image', mimeType } }, { file: Buffer.alloc(size) });
    expect((await sendFile('image/png', 5 * 2 ** 20)).accepted).toBe(true);
    expect((await sendFile('image/png', 5 * 2 ** 20 + 1)).failure.reason).toContain('5 MB');
    expect((await sendFile('image/heic', 1)).failure.reason).toContain('JPEG');
  });

  test('are fetched, with one more try for an expired address', async () => {
    expect(await fetchWith({ notFound: 1 })).toEqual(bytes);
    await expect(fetchWith({ notFound: 2 })).rejects.toThrow('404');
    await expect(fetchWith({}, bytes.length - 1)).rejects.toThrow('larger');
  });

  test('are not fetched from another host, which would see the token', async () => {
    let requests = 0;
    const other = await listen((_request, _body, response) => response.end(String(++requests)));
    onTestFinished(async () => void (await other.close()));
    await expect(fetchWith({ url: other.url })).rejects.toThrow("not one of Meta's");
    expect(requests).toBe(0);
  });
});

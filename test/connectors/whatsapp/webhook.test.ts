import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isSigned } from '../../../src/connectors/whatsapp/signature.ts';
import { messageIdOf, phoneIdentity, readWebhook } from '../../../src/connectors/whatsapp/webhook.ts';
import { listen } from '../../support/http.ts';
import { graph } from './setup.ts';

const number = graph.addNumber();
const { webhook } = number;
const PHONE = '971501234567';
const read = (envelope) => readWebhook(Buffer.from(JSON.stringify(envelope)));
const items = (envelope): any[] => read(envelope).flatMap((change) => change.items);
const typed = (type, body, more = {}) => webhook.message(PHONE, { type, [type]: body }, more);
const interactive = (type, body) => typed('interactive', { type, [type]: body });
const valueIn = (envelope) => envelope.entry[0].changes[0].value;

describe('the signature', () => {
  const body = Buffer.from(String.raw`{"body":"caf\u00e9 \ud83d\ude00 a\/b"}`);
  const header = 'sha256=1962a0b12dfe8a0303724613bc136a7f5ea633603ac876174990d3a66ea58c8f';

  test('holds for the exact bytes and secret only', () => {
    expect(isSigned(body, header, 'test-secret')).toBe(true);
    expect(isSigned(Buffer.from(String(body).replace('caf', 'Caf')), header, 'test-secret')).toBe(false);
    expect(isSigned(body, header, 'other')).toBe(false);
    for (const odd of [undefined, '', header.slice(0, -1)]) expect(isSigned(body, odd, 'test-secret')).toBe(false);
  });

  test('verifies escaped and raw non-ASCII alike, and nothing without a secret', async () => {
    let secret = number.settings.appSecret;
    const server = await listen((request, bytes, response) => {
      response.writeHead(isSigned(bytes, request.headers['x-hub-signature-256'] as string, secret) ? 200 : 401).end();
    });
    onTestFinished(async () => void (await server.close()));
    const envelope = webhook.text(PHONE, 'مرحبا 👋 café');
    expect(await number.post(server.url, envelope)).toBe(200);
    expect(await number.post(server.url, JSON.stringify(envelope))).toBe(200);
    secret = '';
    expect(await number.post(server.url, envelope, { secret })).toBe(401);
  });
});

describe('who wrote', () => {
  test.each([
    ['+5511987654321', '551187654321'],
    ['+525512345678', '5215512345678'],
  ])('%s and %s are one phone, and the address keeps what WhatsApp gave', (dialled, waId) => {
    const [{ sender }] = items(webhook.text(waId, 'Hi'));
    expect(phoneIdentity(dialled)).toEqual({ kind: 'phone', value: dialled });
    expect(sender).toMatchObject({ identities: [phoneIdentity(dialled)], address: { waId } });
  });

  test('a Brazilian landline is not the mobile with similar digits', () => {
    expect(phoneIdentity('551134567890').value).toBe('+551134567890');
    expect(phoneIdentity('+5511934567890').value).toBe('+5511934567890');
  });

  test('the user ID comes first and is never taken for a phone', () => {
    const user = { kind: 'whatsapp-user', value: 'AE.1349' };
    expect(items(webhook.text([PHONE, 'AE.1349'], 'Hi'))[0].sender.identities).toEqual([user, phoneIdentity(PHONE)]);
    expect(items(webhook.text('AE.1349', 'Hi'))[0].sender.identities).toEqual([user]);
  });

  test('names go by ID, not by position', () => {
    const [a, b] = ['AE.1', 'AE.2'].map((name) => valueIn(webhook.text(name, 'Hi', { name })));
    const batch = webhook.envelope({
      contacts: [...b.contacts, ...a.contacts],
      messages: [...a.messages, ...b.messages],
    });
    expect(items(batch).map(({ sender }) => sender.name)).toEqual(['AE.1', 'AE.2']);
  });

  test('a new number or user ID is a change of identity', () => {
    const system = { type: 'user_changed_number', wa_id: '971509999999', user_id: 'AE.2', previous_user_id: 'AE.1' };
    expect(items(typed('system', system))).toMatchObject([
      {
        previous: [{ value: 'AE.1' }, { value: `+${PHONE}` }],
        sender: { address: { waId: '971509999999', userId: 'AE.2' } },
      },
    ]);
    const update = { user_id_update: [{ user_id: { previous: 'AE.1', current: 'AE.2' } }] };
    expect(items(webhook.envelope(update, 'user_id_update'))).toMatchObject([
      { type: 'identity-change', previous: [{ value: 'AE.1' }], sender: { identities: [{ value: 'AE.2' }] } },
    ]);
  });
});

describe('what was said', () => {
  const voice = { id: '7', voice: true, mime_type: 'audio/ogg; codecs=opus' };
  const order = { product_items: [{ product_retailer_id: 'TEA', quantity: '2', item_price: 4.5, currency: 'AED' }] };
  const form = { response_json: '{"flow_token":"x","rooms":[2,3],"values":{"city":"Dubai"}}' };

  test.each([
    ['awkward characters', webhook.text(PHONE, 'a\0b\ud83c'), 'ab\ufffd', {}],
    [
      'a voice note',
      typed('audio', voice),
      '',
      { attachments: [{ kind: 'voice', mimeType: 'audio/ogg', source: '7' }] },
    ],
    ['a place', typed('location', { latitude: 0, longitude: 55.2, name: 'Pier' }), 'Location:\nPier\n0, 55.2', {}],
    [
      'a card',
      typed('contacts', [{ name: { first_name: 'Al' }, phones: [{ phone: '+1 5' }] }]),
      'Contact card:\nAl\n+1 5',
      {},
    ],
    ['an order', typed('order', order), 'Order:\n2 × TEA at 4.5 AED each', {}],
    ['a form', interactive('nfm_reply', form), 'Form:\nrooms: 2, 3\ncity: Dubai', {}],
    ['a button', interactive('button_reply', { id: 'y', title: 'Yes' }), 'Yes', { chosen: 'y' }],
    [
      'a cut row',
      interactive('list_reply', { id: 'v', title: '1. Vi…', description: 'Villa' }),
      'Villa',
      { chosen: 'v' },
    ],
    ["a template's button", typed('button', { payload: 'no', text: 'No' }), 'No', { chosen: 'no' }],
    ['a poll', typed('unsupported', { type: 'poll_creation' }), '', { unreadable: 'poll_creation' }],
    ['a missing body', typed('interactive', undefined), '', { unreadable: 'interactive' }],
    ['a forward', webhook.text(PHONE, 'Hi', { context: { frequently_forwarded: true } }), 'Hi', { forwarded: true }],
    ['an ad', webhook.text(PHONE, 'Hi', { referral: { ctwa_clid: 'c' } }), 'Hi', { referral: { clickId: 'c' } }],
  ])('%s', (_name, envelope, text, content) => {
    expect(items(envelope).map((item) => [item.text, item.content])).toEqual([[text, content]]);
  });

  test("a reply keeps Meta's time and what it quotes", () => {
    const [item] = items(webhook.text(PHONE, 'This one', { timestamp: 1798761600, context: { id: 'wamid.1' } }));
    expect(item).toMatchObject({ at: new Date('2027-01-01T00:00Z'), replyTo: 'wamid.1' });
  });

  test('a placeholder does not make the real message a duplicate', () => {
    const [{ externalId }] = items(typed('unsupported', undefined, { id: 'wamid.1', errors: [{ code: 131060 }] }));
    expect(externalId).not.toBe('wamid.1');
    expect(messageIdOf(externalId)).toBe('wamid.1');
  });

  test('an edit has text and a withdrawal none', () => {
    const edit = { original_message_id: 'wamid.1', message: { type: 'text', text: { body: 'At 6' } } };
    expect(items(typed('edit', edit))).toMatchObject([
      { type: 'amendment', originalId: 'wamid.1', edit: { text: 'At 6' } },
    ]);
    expect(items(typed('revoke', edit, { id: 'r' }))).toEqual([
      { type: 'amendment', externalId: 'r', originalId: 'wamid.1' },
    ]);
  });

  test.each([
    typed('reaction', { emoji: '👍' }),
    typed('unsupported', { type: 'poll_update' }),
    typed('request_welcome', undefined),
    typed('system', { type: 'customer_identity_changed' }),
    webhook.text(PHONE, 'Hi', { group_id: 'g' }),
    webhook.envelope(valueIn(webhook.text(PHONE, 'Hi')), 'history'),
    webhook.envelope({ event: 'DISABLED_UPDATE', ban_info: { waba_ban_state: 'REINSTATE' } }, 'account_update'),
  ])('what needs no reply is a change without items (%#)', (envelope) => {
    expect(read(envelope)).toMatchObject([{ businessAccountId: number.settings.businessAccountId, items: [] }]);
  });
});

test('statuses carry our ID, the class of a failure, and a category only when charged', () => {
  const status = (state, options?) =>
    items(webhook.status({ id: 'w', to: PHONE, callbackData: 'd' }, state, options))[0];
  expect(status('played')).toEqual({ type: 'status', externalId: 'w', deliveryId: 'd', state: 'read' });
  expect(status('sent', { billable: true }).billedAs).toBe('service');
  expect(status('failed', { code: 131047 }).failure).toMatchObject({ kind: 'window-closed', code: '131047' });
});

test('trouble with the account is a notice', () => {
  const update = { event: 'ACCOUNT_VIOLATION', violation_info: { violation_type: 'SPAM' } };
  expect(items(webhook.envelope(update, 'account_update'))).toEqual([
    { type: 'notice', reason: expect.stringContaining('SPAM') },
  ]);
});

test('an ID written as a long number keeps its digits, and text that looks like one is left alone', () => {
  const { phoneNumberId } = number.settings;
  const text = '{"id": 12345678901234567890}';
  const body = JSON.stringify(webhook.text(PHONE, text)).replace(`"${phoneNumberId}"`, phoneNumberId);
  expect(readWebhook(Buffer.from(body))).toMatchObject([{ phoneNumberId, items: [{ text }] }]);
});

test.each(['', 'null', '{', '[]', '{"object":"page","entry":[{"changes":[{}]}]}'])('%j is no envelope', (body) => {
  expect(readWebhook(Buffer.from(body))).toEqual([]);
});

test('no malformed item costs its neighbour', async () => {
  const [good] = valueIn(webhook.text(PHONE, 'Still here')).messages;
  const types = fc.constantFrom('text', 'image', 'contacts', 'order', 'interactive', 'system', 'edit', 'constructor');
  const spoiled = fc.constantFrom('id', 'from', 'timestamp', 'type', 'context', 'referral', 'errors');
  await fc.assert(
    fc.property(types, spoiled, fc.jsonValue(), (type, field, junk) => {
      const messages = [junk, { ...good, type, [type]: junk, [field]: junk }, good];
      expect(items(webhook.envelope({ contacts: junk, messages })).at(-1).text).toBe('Still here');
    }),
  );
});

test('what staff send from the Business app is an echo to the person, and their reaction is nothing', () => {
  const recipient = { identities: [{ kind: 'whatsapp-user', value: 'AE.1' }, phoneIdentity(PHONE)] };
  expect(items(webhook.echo([PHONE, 'AE.1'], 'On my way', { id: 'wamid.e', timestamp: 1800000000 }))).toMatchObject([
    { type: 'echo', externalId: 'wamid.e', recipient, at: new Date(1800000000_000), text: 'On my way' },
  ]);
  expect(items(webhook.echo(PHONE, '', { type: 'reaction', reaction: { emoji: '👍' } }))).toEqual([]);
  expect(items(webhook.echo(PHONE, '', { type: 'revoke', revoke: { original_message_id: 'wamid.e' } }))).toMatchObject([
    { type: 'amendment', originalId: 'wamid.e' },
  ]);
});

test('each stop or resume is a change of consent, and the same one when it is delivered again', () => {
  const chose = (value, timestamp) => items(webhook.preference(PHONE, value, { timestamp }))[0];
  const changes = [chose('stop', 1), chose('resume', 2), chose('stop', 3)];
  expect(changes.map(({ optedOut }) => optedOut)).toEqual([true, false, true]);
  expect(new Set(changes.map(({ externalId }) => externalId)).size).toBe(3);
  expect(chose('stop', 1)).toEqual(changes[0]);
  expect(changes[0]).toMatchObject({ type: 'consent', sender: { identities: [phoneIdentity(PHONE)] } });
  expect(chose('signup', 4)).toBeUndefined();
});

test('a chat that another responder has is a notice, and is not answered', () => {
  const standby = valueIn(webhook.text(PHONE, 'Hi'));
  const handover = (type) => items(webhook.envelope({ type }, 'messaging_handovers'));
  expect(items(webhook.envelope({ standby }, 'standby'))).toMatchObject([{ type: 'notice' }]);
  expect([handover('control_taken'), handover('control_passed')]).toMatchObject([[{ type: 'notice' }], []]);
});

import { expect, test } from 'vitest';
import { checkWhatsApp } from '../../../src/connectors/whatsapp/check.ts';
import { WEBHOOK_FIELDS } from '../../../src/contract/channel.ts';
import { graph, outbound } from './setup.ts';

const callbackUrl = 'https://foyer.example/webhooks/whatsapp';

function check(settings = {}, app = {}) {
  const number = graph.addNumber();
  Object.assign(number.app, { callbackUrl }, app);
  return checkWhatsApp({ ...number.settings, ...settings }, callbackUrl, outbound);
}

test('a healthy number passes, with the app ID learnt from the token', async () => {
  expect((await check({ appId: '' })).map(({ state }) => state)).toEqual(Array(8).fill('ok'));
});

test.each([
  ['Settings', 'problem', { appSecret: '' }, {}],
  ['Access token', 'problem', { accessToken: 'dead' }, {}],
  ['Access token', 'problem', {}, { scopes: ['whatsapp_business_management'] }],
  ['Access token', 'warning', {}, { tokenExpiresAt: 1798761600 }],
  ['Number ready', 'problem', {}, { platformType: 'NOT_APPLICABLE' }],
  ['Sending', 'problem', {}, { canSend: 'BLOCKED' }],
  ['Payment method', 'warning', {}, { funded: false }],
  ['App subscribed', 'problem', {}, { subscribed: false }],
  ['App secret and webhook fields', 'problem', { appSecret: 'wrong' }, {}],
  ['App secret and webhook fields', 'problem', {}, { fields: [] }],
  ['App secret and webhook fields', 'warning', {}, { fields: ['messages'] }],
  ['App secret and webhook fields', 'warning', { sendsPerSecond: 20 }, { isOnBusinessApp: true }],
  ['Number ready', 'warning', {}, { isOnBusinessApp: true, fields: [...WEBHOOK_FIELDS, 'smb_message_echoes'] }],
  ['Webhook address', 'problem', {}, { overrideUrl: 'https://old.example' }],
])('%s alone is a %s, with a mend, for %j %j', async (title, state, settings, app) => {
  const troubles = (await check(settings, app)).filter((finding) => finding.state !== 'ok');
  expect(troubles).toMatchObject([{ title, state, mend: expect.any(String) }]);
});

test('a wrong number ID is answered with the right ones', async () => {
  const [, membership] = await check({ phoneNumberId: '15550100000' });
  expect(membership).toMatchObject({ state: 'problem', detail: expect.stringContaining('+1 555-010-0000') });
});

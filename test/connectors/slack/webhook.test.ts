import { expect, test } from 'vitest';
import { isSigned } from '../../../src/connectors/slack/signature.ts';
import { readSlackRequest } from '../../../src/connectors/slack/webhook.ts';
import { connect, to } from './setup.ts';

const { app, read, user } = connect();
const { event } = app;
const handshake = Buffer.from('{"type":"url_verification","challenge":"abc"}');

test('a signature holds for the exact bytes and secret, for five minutes', () => {
  const at = 1798880400_000;
  const headers = {
    'x-slack-request-timestamp': '1798880400',
    'x-slack-signature': 'v0=3898c5ac1cb284c8f2dac08467734d262cd26780607f7a89de01cae6fd34d530',
  };
  expect(isSigned(handshake, headers, 'example-secret', at + 299_000)).toBe(true);
  for (const now of [at + 301_000, at - 301_000])
    expect(isSigned(handshake, headers, 'example-secret', now)).toBe(false);
  expect(isSigned(handshake, headers, 'other', at)).toBe(false);
  expect(isSigned(handshake.subarray(1), headers, 'example-secret', at)).toBe(false);
  expect(isSigned(handshake, {}, 'example-secret', at)).toBe(false);
  const unkeyed = app.sign({}, { secret: '', at });
  expect(isSigned(Buffer.from(unkeyed.body), unkeyed.headers, '', at)).toBe(false);
});

test('the handshake gives its challenge, and nonsense gives nothing', () => {
  expect(readSlackRequest(handshake, 'application/json', undefined)).toEqual({ challenge: 'abc', items: [] });
  for (const body of ['', 'null', '{"type":"event_callback"}', '{"type":"block_actions","actions":[1]}']) {
    expect(readSlackRequest(Buffer.from(body), undefined, undefined)).toEqual({ items: [] });
  }
});

test('a direct message is from the person', () => {
  const [message] = read(event.dm(user, 'Hello'));
  const identities = [{ kind: 'slack-user', value: `${app.teamId}:${user.id}` }];
  expect(message.sender).toEqual({ identities, address: { channel: user.dm } });
  expect([message.text, message.content, message.overheard]).toEqual(['Hello', {}, undefined]);
});

test('both copies of a mention are one message from the thread, and follow-ups are overheard', () => {
  const copies = event.mention(user, 'C1', 'Help');
  const threadTs = copies[0].event.ts;
  const [first, second] = copies.flatMap((copy) => read(copy));
  expect(first).toEqual(second);
  expect([first.text, first.content, first.overheard]).toEqual(['Help', { speaker: user.id }, undefined]);
  expect(first.sender.identities).toEqual([{ kind: 'slack-thread', value: `${app.teamId}:C1:${threadTs}` }]);
  expect(read(event.reply(app.addUser(), 'C1', 'And?', { threadTs }))).toMatchObject([
    { sender: first.sender, overheard: true },
  ]);
  expect(read({ ...copies[0], authorizations: undefined }, app.botUserId)).toEqual([first]);
});

test('chatter, bots, notices and previews ask for no reply', () => {
  const preview = {
    type: 'message',
    subtype: 'message_changed',
    channel: user.dm,
    message: event.dm(user, 'Hi').event,
  };
  const silent = [
    event.message(user, 'C1', `Ask <@${app.botUserId}X>`),
    event.dm(user, 'Beep', { bot_id: 'B2' }),
    event.dm(user, 'Joined', { subtype: 'channel_join' }),
    event.envelope(preview),
  ];
  expect(silent.flatMap((payload) => read(payload))).toEqual([]);
});

test.each([
  [`<@${app.botUserId}>: is 1 &lt; 2 &amp;amp; &lt;@U1&gt;?`, 'is 1 < 2 &amp; <@U1>?'],
  ['<@U1>, see <#C1|sales> <!here>', '@U1, see #sales @here'],
  ['<http://a.example|a.example> <mailto:a@b.example|a@b.example>', 'a.example a@b.example'],
  ['<https://a.example/?b=1&amp;c=2|this>', 'this (https://a.example/?b=1&c=2)'],
])('reads %s as it was typed', (mrkdwn, text) => {
  expect(read(event.dm(user, mrkdwn))[0].text).toBe(text);
});

test('files are attachments, and a forwarded message is quoted', () => {
  const source = app.addFile(Buffer.from('x'), 'image/png', { name: 'door.png' });
  const [{ content }] = read(event.dm(user, '', { files: [source], attachments: [{ is_share: true, text: 'Late' }] }));
  const attachments = [{ kind: 'image', mimeType: 'image/png', name: 'door.png', source }];
  expect(content).toEqual({ attachments, quoted: 'Late' });
});

test('a press is a choice made in the thread of its post', async () => {
  const { app, say, read, user } = connect();
  await say('Sure?', { choices: [{ id: 'yes-7', label: 'Yes' }] });
  const [first, second] = [1, 2].flatMap(() => read(app.event.press(user, app.posts[0], 'Yes')));
  expect(first).toMatchObject({ text: 'Yes', content: { chosen: 'yes-7', speaker: user.id }, sender: { address: to } });
  expect(first.externalId).not.toBe(second.externalId);
});

test("our own post or edit comes back as its status, and another bot's does not", async () => {
  const { app, channel, send, read } = connect();
  for (const replaces of [undefined, await channel.placeholder!.post(to, '…')].reverse()) {
    const { externalId } = await send({ kind: 'text', text: 'Hi' }, { replaces });
    const echo = app.event.echo(app.posts.at(-1)!);
    expect(read(echo)).toEqual([{ type: 'status', state: 'sent', externalId, deliveryId: 'delivery-1' }]);
    expect(read({ ...echo, authorizations: [] }, 'UOTHER')).toEqual([]);
  }
});

test('a voice clip is audio though Slack labels it video, and a film is not', () => {
  const files = [{ subtype: 'slack_audio' }, {}].map((more) => app.addFile(handshake, 'video/mp4', more));
  expect(read(event.dm(user, '', { files }))[0].content.attachments).toMatchObject([
    { kind: 'voice', mimeType: 'audio/mp4' },
    { kind: 'video', mimeType: 'video/mp4' },
  ]);
});

test('that Slack is dropping events is a notice', () => {
  expect(read({ type: 'app_rate_limited', team_id: app.teamId })).toMatchObject([{ type: 'notice' }]);
});

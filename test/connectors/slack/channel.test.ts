import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { directMessage } from '../../../src/connectors/slack/channel.ts';
import { checkSlack } from '../../../src/connectors/slack/check.ts';
import { slackManifest } from '../../../src/connectors/slack/manifest.ts';
import { fromMrkdwn } from '../../../src/connectors/slack/mrkdwn.ts';
import { listen } from '../../support/http.ts';
import { connect, outbound, to } from './setup.ts';

const hello = { kind: 'text', text: 'Hello' };
const pdf = { kind: 'document', mimeType: 'application/pdf', name: 'terms.pdf' } as const;
const file = Buffer.from('%PDF');
const PINGS = '<!channel> <@U1> &lt;!here&gt; @here <!subteam^S1> https://a.example/><!everyone>';
const choices = (count: number, more = {}) =>
  Array.from({ length: count }, (_, index) => ({ id: `c${index}`, label: `Choice ${index}`, ...more }));

describe('a reply', () => {
  test("goes to its thread in Slack's formatting", async () => {
    const { app, say } = connect();
    await say('**Fees** & [terms](https://a.example/?b=1&c=2), see https://a.example/x_(y).');
    const text = '*Fees* &amp; terms (<https://a.example/?b=1&amp;c=2>), see <https://a.example/x_(y)>.';
    expect(app.posts).toMatchObject([{ ...to, text }]);
  });

  test.each(['https://a.example/__init__/a_b_?x=1&copy=2#top', 'https://a.example/*a*/~~b~~/(c)'])(
    'never changes %s',
    async (url) => {
      const { app, say } = connect();
      await say(`**See** ${url} now`);
      expect(app.posts[0]!.text).toBe(`*See* <${url.replaceAll('&', '&amp;')}> now`);
    },
  );

  test.each(['word ', 'مرحبا ', '& ', '🏠', 'a https://a.example/?b&c '])('of many %j is split whole', async (unit) => {
    for (const more of [{}, { choices: choices(2) }]) {
      const { app, say } = connect();
      const text = `Start ${unit.repeat(Math.ceil(5000 / unit.length))}`;
      await say(text, more);
      const shown = app.posts.map((post) => fromMrkdwn(post.text, undefined)).join('');
      expect(app.refused).toEqual([]);
      expect(shown.replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
    }
  });

  test('offers choices as buttons, and writes out what they cannot hold', async () => {
    const { app, say } = connect();
    await say('', { choices: choices(25, { label: 'x'.repeat(80), description: 'Sea view' }) });
    await say('Which?', { choices: choices(26) });
    expect(app.posts[0].blocks![1].elements).toHaveLength(25);
    expect(app.posts[0].text).toContain(`Choose one\n\n- ${'x'.repeat(80)} – Sea view`);
    expect(app.posts[1].text).toContain('26. Choice 25');
  });

  test('pings nobody, whichever way it goes out', async () => {
    const { app, channel, send, say, user } = connect();
    await say(PINGS);
    await say(PINGS, { choices: choices(1, { description: PINGS }) });
    await send({ kind: 'file', text: PINGS, attachment: pdf }, { file });
    await channel.placeholder!.post(to, PINGS);
    await directMessage(app.settings, outbound, { userId: user.id }, { title: PINGS, quoted: [PINGS], link: PINGS });
    expect(app.posts.map(({ pings }) => pings)).toEqual([[], [], [], [], []]);
  });

  test.each([
    [{ error: 'ratelimited' }, 'channel-throttled'],
    [{ error: 'token_revoked' }, 'channel-stopped'],
    [{ error: 'not_in_channel' }, 'permanent'],
    [{ error: 'never_seen' }, 'permanent'],
    [{ error: 'service_unavailable' }, 'temporary'],
    [{ error: 'internal_error' }, 'unknown'],
    [{ status: 502 }, 'unknown'],
    ['accept-then-drop', 'unknown'],
  ])('that meets %j fails as %s, and is not tried again', async (fault: any, kind) => {
    const { app, send } = connect();
    app.script = () => fault;
    expect((await send(hello)).failure.kind).toBe(kind);
    expect(app.calls).toHaveLength(1);
  });
});

describe('a placeholder', () => {
  async function waiting(fault?) {
    const { app, channel, send } = connect();
    const replaces = (await channel.placeholder!.post(to, '…'))!;
    app.script = ({ method }) => (method === 'chat.update' ? fault : undefined);
    return { app, channel, replaces, replace: (part = hello as object) => send(part, { replaces, file }) };
  }

  test('is edited into the answer', async () => {
    const { app, replaces, replace } = await waiting();
    await replace();
    expect(app.posts).toMatchObject([{ ts: replaces, text: 'Hello' }]);
  });

  test('gives way to a new post when it is gone or cannot be edited', async () => {
    const [gone, fixed] = [await waiting(), await waiting({ error: 'edit_window_closed' })];
    await gone.channel.placeholder!.remove(to, gone.replaces);
    for (const { app, replace } of [gone, fixed]) {
      expect((await replace()).accepted).toBe(true);
      expect(app.posts).toMatchObject([{ ...to, text: 'Hello' }]);
    }
  });

  test.each([{ error: 'ratelimited' }, 'accept-then-drop'])('is the one answer after %j and a retry', async (fault) => {
    const { app, replaces, replace } = await waiting(fault);
    expect((await replace()).accepted).toBe(false);
    app.script = undefined;
    await replace();
    expect(app.posts).toMatchObject([{ ts: replaces, text: 'Hello' }]);
  });

  test('that takes all the time of a send to remove leaves the post to the next try', async () => {
    const { app, replace } = await waiting();
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    app.script = ({ method }) => {
      vi.setSystemTime(Date.now() + 14_900);
      return method === 'chat.update' ? { error: 'edit_window_closed' } : undefined;
    };
    expect([(await replace()).failure?.kind, app.posts]).toEqual(['temporary', []]);
  });

  test('gives way to a file', async () => {
    const { app, replace } = await waiting();
    await replace({ kind: 'file', text: '', attachment: pdf });
    expect(app.posts).toMatchObject([{ ...to, file: { name: 'terms.pdf', bytes: file } }]);
  });
});

describe('a file', () => {
  test('that cannot be sent does not stop the channel, and is not in doubt', async () => {
    const { app, send } = connect();
    const fail = async () => (await send({ kind: 'file', text: '', attachment: pdf }, { file })).failure;
    app.script = () => 'drop';
    expect((await fail()).kind).toBe('temporary');
    app.scopes = ['chat:write'];
    expect(await fail()).toMatchObject({ kind: 'permanent', reason: expect.stringContaining('files:write') });
  });

  test('is followed to where Slack redirects, without the token', async () => {
    const { app, channel } = connect();
    const store = await listen(({ headers }, _body, response) => response.end(headers.authorization ?? file));
    onTestFinished(async () => void (await store.close()));
    const source = app.addFile(file, pdf.mimeType, { movedTo: store.url });
    expect(await channel.fetchMedia({ ...pdf, source }, 100)).toEqual(file);
  });

  test('is fetched only from Slack, within the limit, and never as the sign-in page', async () => {
    const { app, channel } = connect();
    const fetch = (more = {}, limit = 100) =>
      channel.fetchMedia({ ...pdf, source: app.addFile(file, pdf.mimeType, more) }, limit);
    expect(await fetch()).toEqual(file);
    expect(await fetch({ mimetype: 'text/html' })).toEqual(file);
    await expect(fetch({}, 3)).rejects.toThrow('larger');
    await expect(fetch({ locked: true })).rejects.toThrow('files:read');
    await expect(fetch({ url: app.settings.apiUrl.replace('127.0.0.1', 'localhost') })).rejects.toThrow('outside');
  });
});

test("the bot's ID is asked for until it is known", async () => {
  const { app, channel } = connect();
  app.script = () => ({ status: 503 });
  expect(await channel.botUserId()).toBeUndefined();
  app.script = undefined;
  expect([await channel.botUserId(), await channel.botUserId()]).toEqual([app.botUserId, app.botUserId]);
  expect(app.calls).toHaveLength(2);
});

test('an alert finds a member by email, and keeps a customer inside the quote', async () => {
  const { app, user } = connect();
  const text = { title: 'Billing', quoted: ['Dana: one\ntwo', '&'.repeat(5000)], link: 'https://a.example/inbox/1' };
  await directMessage(app.settings, outbound, { email: 'ana@example.com' }, text);
  expect(app.posts).toMatchObject([{ channel: user.dm, text: 'Billing' }]);
  const lines = app.posts[0].blocks!.map((block) => block.text.text);
  expect([lines[1], lines[3]]).toEqual(['&gt; Dana: one two', '<https://a.example/inbox/1>']);
  expect(await directMessage(app.settings, outbound, { email: 'bo@example.com' }, text)).toMatchObject({
    failure: { kind: 'permanent', code: 'users_not_found' },
  });
});

test("the check passes the manifest's scopes, and names what is lacking", async () => {
  const { app } = connect();
  const troubles = async (more = {}) =>
    (await checkSlack({ ...app.settings, ...more }, outbound))
      .filter(({ mend }) => mend)
      .map(({ title, state }) => `${title}: ${state}`);
  app.scopes = slackManifest('ليلى', 'https://a.example/hook').oauth_config.scopes.bot;
  expect(await troubles()).toEqual([]);
  app.scopes = app.scopes.filter((scope) => !scope.match(/^(chat|files):write$/));
  expect(await troubles()).toEqual(['Answers: problem', 'Files: warning']);
  expect(await troubles({ botToken: 'xoxb-old' })).toEqual(['Bot token: problem']);
  expect(await troubles({ signingSecret: '' })).toEqual(['Settings: problem']);
  expect(app.posts).toEqual([]);
});

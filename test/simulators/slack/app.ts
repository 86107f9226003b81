import { createHmac, randomBytes, randomUUID } from 'node:crypto';

interface SlackPost {
  channel: string;
  threadTs?: string;
  ts: string;
  /** As sent: escaped, with each address in angle brackets. */
  text: string;
  blocks?: any[];
  metadata?: any;
  file?: SlackFile;
  edited?: boolean;
  /** Whom it would notify. */
  pings: string[];
}

interface SlackFile {
  name: string;
  mimetype: string;
  size: number;
  bytes?: Uint8Array;
  /** Puts the file elsewhere. */
  url?: string;
  /** A download gets the sign-in page. */
  locked?: boolean;
  /** A download is redirected here. */
  movedTo?: string;
  subtype?: string;
}

/** `dm` is the channel of their direct messages with the app. */
type User = { id: string; dm: string; email?: string };
type Call = { method: string; args: any };
/** One of Slack's errors, a bare HTTP status as from a proxy, or a connection that hangs or drops. */
type Fault = { error: string } | { status: number } | 'hang' | 'drop' | 'accept-then-hang' | 'accept-then-drop';
/** `files` are IDs from `addFile`. Anything else goes into the event, such as `subtype`. */
type More = { threadTs?: string; ts?: string; files?: string[]; [field: string]: unknown };

export type SlackApp = ReturnType<typeof createApp>;

export const slackId = (letter: string) => letter + randomBytes(5).toString('hex').toUpperCase();

const SCOPES =
  'chat:write im:history im:write channels:history groups:history mpim:history files:read files:write users:read users:read.email';

export function createApp(url: string, overrides: object) {
  const settings = {
    kind: 'slack' as const,
    apiUrl: `${url}/api`,
    botToken: `xoxb-${randomUUID()}`,
    signingSecret: randomUUID(),
    ...overrides,
  };
  const [teamId, botUserId] = [slackId('T'), slackId('U')];
  const files = new Map<string, SlackFile>();
  let micros = 0;

  function nextTs(): string {
    micros = Math.max(micros + 1, Date.now() * 1000);
    return String(micros).replace(/\d{6}$/, '.$&');
  }

  function describeFile(id: string) {
    const { name, mimetype, size, subtype, url: elsewhere } = files.get(id)!;
    return { id, name, mimetype, size, subtype, url_private_download: elsewhere ?? `${url}/files/${id}` };
  }

  const app = {
    settings,
    teamId,
    botUserId,
    /** The token that Slack accepts. Change it, and the one in `settings` is dead. */
    botToken: settings.botToken,
    scopes: SCOPES.split(' '),
    /** The seconds that a rate limit asks for. */
    retryAfter: 1,
    /** As they stand after edits and deletions. */
    posts: [] as SlackPost[],
    calls: [] as Call[],
    refused: [] as { method: string; error: string }[],
    /** Sees each call before it is carried out. */
    script: undefined as ((call: Call) => Fault | undefined | Promise<Fault | undefined>) | undefined,
    users: [] as User[],
    files,
    nextTs,
    describeFile,
    event: eventsOf({ teamId, botUserId, nextTs, describeFile }),

    addUser({ email }: { email?: string } = {}): User {
      const user = { id: slackId('U'), dm: slackId('D'), email };
      app.users.push(user);
      return user;
    },

    /** Gives the file's ID. */
    addFile(bytes: Uint8Array, mimetype: string, more: Partial<SlackFile> = {}): string {
      const id = slackId('F');
      files.set(id, { name: 'file', mimetype, size: bytes.length, bytes, ...more });
      return id;
    },

    /** A payload as Slack sends it: an interaction as a form, an event as JSON. */
    sign(payload: any, { secret = settings.signingSecret, at = Date.now() } = {}) {
      const [json, isForm] = [JSON.stringify(payload), payload.type === 'block_actions'];
      const body = isForm ? String(new URLSearchParams({ payload: json })) : json;
      const timestamp = String(Math.floor(at / 1000));
      const headers = {
        'content-type': isForm ? 'application/x-www-form-urlencoded' : 'application/json',
        'x-slack-request-timestamp': timestamp,
        'x-slack-signature': `v0=${createHmac('sha256', secret).update(`v0:${timestamp}:${body}`).digest('hex')}`,
      };
      return { headers, body };
    },

    /** Posts to the request URL, several payloads at once, and gives the worst status. */
    async post(requestUrl: string, payloads: object | object[], options = {}): Promise<number> {
      const statuses = [payloads].flat().map(async (payload) => {
        const response = await fetch(requestUrl, { method: 'POST', ...app.sign(payload, options) });
        await response.arrayBuffer();
        return response.status;
      });
      return Math.max(...(await Promise.all(statuses)));
    },
  };
  return app;
}

/** Texts are mrkdwn, as Slack would send them. */
function eventsOf({ teamId, botUserId, nextTs, describeFile }) {
  function envelope(event: object): any {
    const authorizations = [{ team_id: teamId, user_id: botUserId, is_bot: true }];
    return { type: 'event_callback', team_id: teamId, event_id: slackId('Ev'), authorizations, event };
  }

  function message(user: { id: string }, channel: string, text: string, more: More = {}) {
    const { threadTs, ts = nextTs(), files, ...rest } = more;
    const shared = files && { subtype: 'file_share', files: files.map(describeFile) };
    const place = { channel, channel_type: channel.startsWith('D') ? 'im' : 'channel', ts, thread_ts: threadTs };
    return envelope({ type: 'message', user: user.id, text, ...place, ...shared, ...rest });
  }

  return {
    envelope,
    message,
    dm: (user: User, text: string, more?: More) => message(user, user.dm, text, more),

    /** Both copies: the `message`, and the `app_mention`, which lacks the files. */
    mention(user: User, channel: string, text: string, more?: More) {
      const first = message(user, channel, `<@${botUserId}> ${text}`, more);
      const { channel_type, subtype, files, ...common } = first.event;
      return [first, envelope({ ...common, type: 'app_mention' })];
    },

    /** A follow-up in a thread that does not mention the bot. */
    reply: (user: User, channel: string, text: string, more: More & { threadTs: string }) =>
      message(user, channel, text, more),

    /** The app's own post coming back, or its edit. Of metadata that no manifest declares, only the type is left. */
    echo({ channel, threadTs, ts, text, metadata: given, edited }: SlackPost) {
      const metadata = given && { event_type: given.event_type };
      const own = message({ id: botUserId }, channel, text, { threadTs, ts, metadata, bot_id: 'B1' });
      if (!edited) return own;
      return envelope({ type: 'message', subtype: 'message_changed', channel, ts: nextTs(), message: own.event });
    },

    press(user: User, post: SlackPost, label: string) {
      const button = post.blocks?.flatMap((block) => block.elements ?? []).find(({ text }) => text.text === label);
      if (!button) throw new Error(`The post has no button "${label}".`);
      return {
        type: 'block_actions',
        team: { id: teamId },
        user: { id: user.id, team_id: teamId },
        channel: { id: post.channel },
        container: { type: 'message', channel_id: post.channel, message_ts: post.ts },
        message: { ts: post.ts, thread_ts: post.threadTs, text: post.text },
        actions: [{ ...button, action_ts: nextTs() }],
      };
    },
  };
}

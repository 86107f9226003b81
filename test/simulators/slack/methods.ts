import { type SlackApp, slackId } from './app.ts';
import { checkMessage, pingsIn, refuseUnless } from './rules.ts';

/** The methods, each with the scope that it needs. */
export const METHODS: Record<string, [scope: string, run: (app: SlackApp, args: any) => object]> = {
  'auth.test': [
    '',
    (app) => ({ team: 'Acme', team_id: app.teamId, user: 'foyer', user_id: app.botUserId, bot_id: 'B1' }),
  ],
  'chat.postMessage': ['chat:write', (app, args) => addPost(app, args.channel, args.thread_ts, checkMessage(args))],
  'chat.update': ['chat:write', editPost],
  'chat.delete': ['chat:write', deletePost],
  'users.lookupByEmail': ['users:read.email', findUser],
  'conversations.open': ['im:write', openConversation],
  'files.info': ['files:read', describeFile],
  'files.getUploadURLExternal': ['files:write', startUpload],
  'files.completeUploadExternal': ['files:write', shareFile],
};

function addPost(app: SlackApp, channel: string, threadTs: string | undefined, shown) {
  refuseUnless(/^[CDG][A-Z0-9]+$/.test(channel ?? ''), 'channel_not_found');
  refuseUnless(threadTs === undefined || /^\d+\.\d{6}$/.test(threadTs), 'invalid_thread_ts');
  const ts = app.nextTs();
  app.posts.push({ channel, threadTs, ts, ...shown });
  return { channel, ts };
}

function findPost(app: SlackApp, { channel, ts }) {
  const post = app.posts.find((one) => one.channel === channel && one.ts === ts);
  refuseUnless(post, 'message_not_found');
  return post;
}

function editPost(app: SlackApp, args) {
  Object.assign(findPost(app, args), checkMessage(args), { edited: true });
  return { channel: args.channel, ts: args.ts };
}

function deletePost(app: SlackApp, args) {
  app.posts.splice(app.posts.indexOf(findPost(app, args)), 1);
  return { channel: args.channel, ts: args.ts };
}

function findUser(app: SlackApp, { email }) {
  const user = app.users.find((one) => one.email === email);
  refuseUnless(user, 'users_not_found');
  return { user: { id: user.id } };
}

function openConversation(app: SlackApp, { users }) {
  const user = app.users.find((one) => one.id === users);
  refuseUnless(user, 'user_not_found');
  return { channel: { id: user.dm } };
}

function describeFile(app: SlackApp, { file }) {
  refuseUnless(app.files.has(file), 'file_not_found');
  return { file: app.describeFile(file) };
}

function startUpload(app: SlackApp, { filename, length }) {
  refuseUnless(filename && length > 0, 'invalid_arguments');
  const id = slackId('F');
  app.files.set(id, { name: filename, size: length, mimetype: 'application/octet-stream' });
  return { file_id: id, upload_url: new URL(`/upload/${id}`, app.settings.apiUrl).href };
}

function shareFile(app: SlackApp, { files, channel_id, thread_ts, initial_comment: text = '' }) {
  const file = app.files.get(files?.[0]?.id);
  refuseUnless(file?.bytes, 'file_not_found');
  addPost(app, channel_id, thread_ts, { text, file, pings: pingsIn({ text }) });
  return { files };
}

import type { HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import type { SlackChannel } from '../connectors/slack/channel.ts';
import { isSigned } from '../connectors/slack/signature.ts';
import { lacksBotUserId, readSlackRequest } from '../connectors/slack/webhook.ts';
import { findWorkspaceId } from '../domain/workspaces/directory.ts';
import type { LiveChannel } from '../pipeline/setup.ts';
import { readBody } from './body.ts';
import type { Services } from './services.ts';

const MAX_BYTES = 1024 * 1024;

/** Events and interactions, at an address for each channel. */
export function slackWebhook({ db, pipeline }: Services) {
  return new Hono<{ Bindings: HttpBindings }>().post('/:workspace/:channel', async (c) => {
    const body = await readBody(c.env.incoming, MAX_BYTES);
    const workspaceId = await findWorkspaceId(db.shared, 'slug', c.req.param('workspace'));
    const channels = workspaceId ? [...(await pipeline.setups.get(workspaceId)).channels.values()] : [];
    const channel = channels.find(({ key, enabled }) => enabled && key === c.req.param('channel'));
    if (
      channel?.settings.kind !== 'slack' ||
      !isSigned(body, c.req.header(), channel.settings.signingSecret, Date.now())
    ) {
      return c.text('No channel at this address has a secret that verifies this.', 401);
    }

    const mustAsk = lacksBotUserId(body);
    const botUserId = mustAsk ? await (channel as LiveChannel & SlackChannel).botUserId() : undefined;
    // A mention cannot be told from chatter without it, so Slack is asked to try again.
    if (mustAsk && !botUserId) return c.text("Slack would not name this app's bot.", 503);
    const { challenge, items } = readSlackRequest(body, c.req.header('content-type'), botUserId);
    if (challenge) return c.json({ challenge });
    await pipeline.admit(channel, items);
    return c.body(null, 200);
  });
}

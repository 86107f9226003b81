import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import { z } from 'zod';
import { Email } from '../contract/basics.ts';
import { WorkspaceFile } from '../contract/workspace-file.ts';
import { addressOf } from '../domain/accounts/links.ts';
import { issueResetLink } from '../domain/accounts/redeem.ts';
import { COMMAND_LINE } from '../domain/audit/audit.ts';
import { backUpWhileServing } from '../domain/backup/serving.ts';
import { inviteFromCommandLine } from '../domain/members/roster.ts';
import { applyWorkspaceFile } from '../domain/workspaces/apply.ts';
import { MINUTE } from '../platform/clock.ts';
import { requireBearer } from './bearer.ts';
import { examine } from './examine.ts';
import type { Services } from './services.ts';

/** A backup holds a connection or a copy of the database, so a reader that has stalled is cut off. */
const STALLED_MS = 5 * MINUTE;

/** How the command line reaches a running server, with the token that the server left in its data folder. */
export function control(services: Services) {
  const { db, vault, clock, log, publicUrl, controlToken } = services;
  return new Hono<{ Bindings: HttpBindings }>()
    .use(requireBearer(controlToken, 'This is not the token of the running server.'))
    .get('/name', (c) => c.text('foyer'))
    .post('/apply', async (c) => {
      const file = WorkspaceFile.parse(await c.req.json());
      return c.json(await db.transaction((tx) => applyWorkspaceFile(tx, vault, COMMAND_LINE, file)));
    })
    .post('/doctor', async (c) => c.json({ publicUrl, sections: await examine(services) }))
    .post('/backup', async ({ env: { outgoing } }) => {
      await backUpWhileServing(db.store, clock.now(), outgoing.setTimeout(STALLED_MS)).catch((err) => {
        // While nothing has been sent, the command can still be told why.
        if (!outgoing.headersSent && !outgoing.destroyed) throw err;
        log.error({ err }, 'a backup failed');
        outgoing.destroy();
      });
      return RESPONSE_ALREADY_SENT;
    })
    .post('/invite', async (c) => {
      const who = z.object({ slug: z.string(), email: Email }).parse(await c.req.json());
      return c.json(addressOf(await db.transaction((tx) => inviteFromCommandLine(tx, who, clock.now())), publicUrl));
    })
    .post('/reset-password', async (c) => {
      const { email } = z.object({ email: Email }).parse(await c.req.json());
      return c.json(addressOf(await db.transaction((tx) => issueResetLink(tx, email, clock.now())), publicUrl));
    });
}

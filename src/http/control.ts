import { Hono } from 'hono';
import { z } from 'zod';
import { Email } from '../contract/basics.ts';
import { WorkspaceFile } from '../contract/workspace-file.ts';
import { addressOf } from '../domain/accounts/links.ts';
import { issueResetLink } from '../domain/accounts/redeem.ts';
import { COMMAND_LINE } from '../domain/audit/audit.ts';
import { applyWorkspaceFile } from '../domain/workspaces/apply.ts';
import { requireBearer } from './bearer.ts';
import type { Services } from './services.ts';

/** How the command line reaches a running server, with the token that the server left in its data folder. */
export function control({ db, vault, clock, publicUrl, controlToken }: Services) {
  return new Hono()
    .use(requireBearer(controlToken, 'This is not the token of the running server.'))
    .post('/apply', async (c) => {
      const file = WorkspaceFile.parse(await c.req.json());
      return c.json(await db.transaction((tx) => applyWorkspaceFile(tx, vault, COMMAND_LINE, file)));
    })
    .post('/reset-password', async (c) => {
      const { email } = z.object({ email: Email }).parse(await c.req.json());
      return c.json(addressOf(await db.transaction((tx) => issueResetLink(tx, email, clock.now())), publicUrl));
    });
}

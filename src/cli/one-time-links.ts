import { Email } from '../contract/basics.ts';
import { addressOf, type Link } from '../domain/accounts/links.ts';
import { issueResetLink } from '../domain/accounts/redeem.ts';
import { inviteFromCommandLine } from '../domain/members/roster.ts';
import type { SharedTx } from '../platform/database/database.ts';
import { Refusal } from '../platform/errors.ts';
import { askServer } from './control-file.ts';
import { requireDatabase } from './database.ts';
import { listeningUrl } from './server.ts';
import type { Settings } from './settings.ts';
import { withPlatform } from './with-platform.ts';

/** It prints a link and takes no password, which would stay in the shell's history. */
export async function resetPassword(settings: Settings, typed: string): Promise<void> {
  const email = emailOf(typed);
  const { opening, url } = await obtain(settings, 'reset-password', { email }, (tx, now) =>
    issueResetLink(tx, email, now),
  );
  console.log(`${opening} this link within an hour to set a new password:\n  ${url}`);
}

export async function invite(settings: Settings, slug: string, typed: string): Promise<void> {
  const who = { slug, email: emailOf(typed) };
  const { opening, url } = await obtain(settings, 'invite', who, (tx, now) => inviteFromCommandLine(tx, who, now));
  console.log(`${opening} this link within 7 days to join as ${who.email}. Pass it to nobody else:\n  ${url}`);
}

function emailOf(typed: string): string {
  const { data: email } = Email.safeParse(typed);
  if (!email) throw new Refusal('Give the email address of the account, such as ana@example.com.');
  return email;
}

/** From the running server, or else straight from the database. */
async function obtain(
  settings: Settings,
  action: string,
  body: object,
  issue: (tx: SharedTx, now: number) => Promise<Link>,
) {
  const answered = await askServer<{ url: string }>(settings.dataDir, action, body);
  if (answered) return { opening: 'Open', url: answered.url };
  await requireDatabase(settings);
  const link = await withPlatform(settings, ({ db, clock }) => db.transaction((tx) => issue(tx, clock.now())));
  const { url } = addressOf(link, settings.publicUrl ?? listeningUrl(settings.host, settings.port));
  return { opening: 'Start Foyer, then open', url };
}

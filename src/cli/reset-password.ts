import { Email } from '../contract/basics.ts';
import { addressOf } from '../domain/accounts/links.ts';
import { issueResetLink } from '../domain/accounts/redeem.ts';
import { Refusal } from '../platform/errors.ts';
import { askServer } from './control-file.ts';
import { listeningUrl } from './server.ts';
import type { Settings } from './settings.ts';
import { withPlatform } from './with-platform.ts';

/** It prints a link and takes no password, which would stay in the shell's history. */
export async function resetPassword(settings: Settings, typed: string): Promise<void> {
  const { data: email } = Email.safeParse(typed);
  if (!email) throw new Refusal('Give the email address of the account, such as ana@example.com.');
  const answered = await askServer<{ url: string }>(settings.dataDir, 'reset-password', { email });
  const { url } =
    answered ??
    addressOf(
      await withPlatform(settings, ({ db, clock }) => db.transaction((tx) => issueResetLink(tx, email, clock.now()))),
      settings.publicUrl ?? listeningUrl(settings.host, settings.port),
    );
  console.log(
    `${answered ? 'Open' : 'Start Foyer, then open'} this link within an hour to set a new password:\n  ${url}`,
  );
}

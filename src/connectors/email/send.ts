import { createTransport } from 'nodemailer';
import type { MailServer } from '../../contract/alert.ts';
import { SECOND } from '../../platform/clock.ts';
import { type Outbound, OutboundError } from '../../platform/outbound.ts';

export interface Mail {
  /** The same on every try, so that a mailbox can drop a repeat. */
  id: string;
  to: string[];
  subject: string;
  text: string;
}

const TIMEOUT_MS = 15 * SECOND;

/** Gives the recipients whom the server refused. Throws an `OutboundError` unless it takes the mail for someone. */
export async function sendMail(outbound: Outbound, server: MailServer, { id, ...mail }: Mail): Promise<string[]> {
  const { host, port, security, username, password, from } = server;
  // Given its own socket, nodemailer looks up no address, so the rule on private networks holds.
  const connection = await outbound.openSocket(host, port, TIMEOUT_MS);
  const transport = createTransport({
    host,
    port,
    connection,
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    auth: username ? { user: username, pass: password } : undefined,
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  });
  // Until nodemailer listens, an error would end the process. It then meets the dead socket itself.
  connection.on('error', () => {});
  try {
    const { rejected } = await transport.sendMail({
      ...mail,
      from: { name: 'Foyer', address: from },
      messageId: `<${id}@${from.split('@')[1]}>`,
      headers: { 'Auto-Submitted': 'auto-generated' },
    });
    return rejected.map(String);
  } catch (error) {
    connection.destroy();
    throw new OutboundError('broken', explain(host, error as NodeJS.ErrnoException), error);
  }
}

function explain(host: string, { code, message }: NodeJS.ErrnoException): string {
  if (code === 'EAUTH') return `${host} did not accept the user name and password.`;
  const said = `${host} did not take the email: ${message.trim().slice(0, 300)}`;
  return code === 'ETLS' || code === 'ESOCKET' ? `${said} Check the port and the encryption.` : said;
}

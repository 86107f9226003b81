import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';

/** A real SMTP server on a free loopback port, with no TLS, that wants a password and has no user "gone". */
export async function startSmtp() {
  const mails: { to: string[]; raw: string }[] = [];
  const passwords: unknown[] = [];
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth({ username, password }, _session, done) {
      passwords.push(password);
      if (password === 'mail-password') done(null, { user: username });
      else done(new Error('Wrong password'));
    },
    onRcptTo: ({ address }, _session, done) =>
      done(address.startsWith('gone@') ? new Error('No such user') : undefined),
    async onData(stream, { envelope }, done) {
      mails.push({ to: envelope.rcptTo.map(({ address }) => address), raw: await text(stream) });
      done();
    },
  });
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.server.address() as AddressInfo;
  return {
    mails,
    passwords,
    settings: {
      host: '127.0.0.1',
      port,
      security: 'none',
      username: 'foyer',
      password: 'mail-password',
      from: 'foyer@example.com',
      to: ['ana@example.com'],
    },
    close: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}

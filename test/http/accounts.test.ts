import { expect, onTestFinished, test, vi } from 'vitest';
import { greeting } from '../../src/cli/greeting.ts';
import { resetPassword } from '../../src/cli/one-time-links.ts';
import { HOUR, MINUTE } from '../../src/platform/clock.ts';
import { addSignedInMember, client, PASSWORD, tokenOf } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';

const foyer = useFoyer();
const NEW_PASSWORD = 'كلمة سر طويلة وجديدة';

const linkIn = (printed: string) => printed.match(/http\S+\/join#\S+/)?.[0];
const startUp = async () => linkIn(await greeting(foyer as any, foyer.settings));
const someone = async () => addSignedInMember(foyer, await foyer.workspace());
const whoIs = async (browser: ReturnType<typeof client>) => (await browser.get('/session')).body.account?.email;

async function signIn(email: string, password = PASSWORD) {
  const browser = client(foyer);
  return { browser, ...(await browser.post('/session', { email, password })) };
}

async function resetToken(email: string) {
  const printed = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  await resetPassword(foyer.settings, email);
  return tokenOf(linkIn(printed.mock.lastCall![0])!);
}

test("each start prints a fresh link, which makes one owner of the server and then isn't printed again", async () => {
  const [stale, fresh] = [tokenOf((await startUp())!), tokenOf((await startUp())!)];
  const redeem = async (token: string, email: string, password = PASSWORD) => {
    const browser = client(foyer);
    return { browser, ...(await browser.post('/links/redeem', { token, account: { name: 'Ana', email, password } })) };
  };
  expect((await client(foyer).get('/session')).body.hasOwner).toBe(false);
  expect((await redeem(stale, 'late@example.com')).status).toBe(404);
  expect((await redeem(fresh, 'ana@example.com', 'short')).body.error.fields).toEqual({
    'account.password': 'Use at least 10 characters.',
  });

  const racers = await Promise.all([redeem(fresh, 'ana@example.com'), redeem(fresh, 'omar@example.com')]);
  expect(racers.map(({ status }) => status).sort()).toEqual([200, 404]);
  const winner = racers.find(({ status }) => status === 200)!;
  expect((await winner.browser.get('/session')).body.account.ownsServer).toBe(true);
  expect(await foyer.services.db.shared.selectFrom('accounts').select('id').execute()).toHaveLength(1);
  expect(await startUp()).toBeUndefined();
});

test('there is no signing up without a link', async () => {
  const response = await fetch(`${foyer.url}/api/auth/sign-up/email`, { method: 'POST', body: '{}' });
  expect(response.status).toBe(404);
});

test('signing in sets a cookie that scripts and other sites cannot use, and signing out ends it', async () => {
  const { email } = await someone();
  const { browser, headers } = await signIn(` ${email.toUpperCase()} `);
  expect(headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax/);
  const copy = client(foyer, { ...browser.headers });
  await foyer.restart();
  expect(await whoIs(copy)).toBe(email);

  await browser.delete('/session');
  expect(await whoIs(copy)).toBeUndefined();
});

test('a wrong password and an unknown email get the same answer', async () => {
  const { email } = await someone();
  const [wrong, unknown] = [await signIn(email, 'not the password'), await signIn('nobody@example.com')];
  expect(wrong.status).toBe(401);
  expect(unknown.body).toEqual(wrong.body);
});

test('ten wrong passwords stop further tries for a while, for that account alone', async () => {
  const [{ email }, other] = [await someone(), await someone()];
  const tries = await Promise.all(Array.from({ length: 12 }, () => signIn(email, 'not the password')));
  expect(tries.filter(({ status }) => status === 401)).toHaveLength(10);

  const refused = await signIn(email);
  expect(refused.status).toBe(429);
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await signIn(other.email)).status).toBe(204);
  await foyer.pass(15 * MINUTE);
  expect((await signIn(email)).status).toBe(204);
});

test("a page of Foyer's own may sign in, over plain HTTP too", async () => {
  const { email } = await someone();
  const from = async (origin: string) =>
    (await client(foyer).post('/session', { email, password: PASSWORD }, { origin })).status;
  expect(await from(foyer.url)).toBe(204);
  expect(await from('https://elsewhere.example')).toBe(403);
});

test('changing the password needs the current one, and ends the other sessions', async () => {
  const { email, root } = await someone();
  const { browser: elsewhere } = await signIn(email);
  const change = (currentPassword: string) =>
    root.put('/account/password', { currentPassword, newPassword: NEW_PASSWORD });

  expect((await change('a guess')).body.error.message).toBe('The current password is wrong.');
  expect(await whoIs(elsewhere)).toBe(email);
  expect((await change(PASSWORD)).status).toBe(204);
  expect([await whoIs(root), await whoIs(elsewhere)]).toEqual([email, undefined]);
  expect([(await signIn(email)).status, (await signIn(email, NEW_PASSWORD)).status]).toEqual([401, 204]);
});

test('the command line gets a reset link from the running server, which works once and ends every session', async () => {
  const { email, root } = await someone();
  const token = await resetToken(email);
  const browser = client(foyer);
  const asNew = { token, account: { name: 'Eve', email: 'eve@example.com', password: PASSWORD } };
  expect((await browser.post('/links/redeem', asNew)).status).toBe(400);

  expect((await browser.post('/links/reset', { token, password: NEW_PASSWORD })).status).toBe(204);
  expect([await whoIs(browser), await whoIs(root)]).toEqual([email, undefined]);
  expect((await signIn(email)).status).toBe(401);
  expect((await browser.post('/links/reset', { token, password: PASSWORD })).status).toBe(404);
});

test('a reset link lasts an hour, and an unknown email gets none', async () => {
  const token = await resetToken((await someone()).email);
  await foyer.pass(HOUR);
  expect((await client(foyer).post('/links/reset', { token, password: NEW_PASSWORD })).status).toBe(404);
  await expect(resetPassword(foyer.settings, 'nobody@example.com')).rejects.toThrow('no account for nobody@');
});

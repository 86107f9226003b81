import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { type GraphNumber, startGraph } from '../../simulators/graph.ts';
import { type SimulatedModel, startModels } from '../../simulators/models.ts';
import { PASSWORD } from '../../support/api.ts';
import { freePort } from '../../support/postgres.ts';
import { foyerCommand, foyerServer } from '../../support/program.ts';

// A day reaches Foyer only as its users do: by the built command, the console and the channels.

export const A_DAY_MS = 400_000;

/** Stops a simulator when the day is over. */
export function forTheDay<Server extends { close(): Promise<unknown> }>(server: Server): Server {
  onTestFinished(async () => void (await server.close()));
  return server;
}

export async function startOutsideWorld() {
  return { graph: forTheDay(await startGraph()), models: forTheDay(await startModels()) };
}

/** `foyer serve` on an empty data folder. */
export async function firstStart(variables = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'foyer-day-'));
  const env = { ...variables, PORT: await freePort(), FOYER_DATA: join(folder, 'data') };
  let server = await foyerServer([], env);
  onTestFinished(async () => {
    await server.kill();
    rmSync(folder, { recursive: true });
  });
  async function command(args: string[]) {
    const { code, output } = await foyerCommand(args, env);
    expect(code, output).toBe(0);
    return output;
  }
  await expect.poll(server.output).toContain('/join#');
  return {
    url: server.url,
    link: linkIn(server.output()),
    command,
    /** Backs up while it serves, loses the data folder, and starts again from the backup and a copy of the key. */
    async loseTheDisk() {
      const [backup, data] = [join(folder, 'monday.foyer'), mkdtempSync(join(folder, 'data-'))];
      await command(['backup', backup]);
      copyFileSync(join(env.FOYER_DATA, 'secret.key'), join(data, 'secret.key'));
      await server.kill();
      rmSync(env.FOYER_DATA, { recursive: true });
      env.FOYER_DATA = data;
      await command(['restore', backup]);
      server = await foyerServer([], env);
    },
  };
}

export const linkIn = (text: string) => text.match(/http\S+/g)!.at(-1)!;

type Name = string | RegExp;
export type User = ReturnType<typeof userAt>;

/** Someone at the console, who finds things by the words on the screen. An open dialog is all that they can reach. */
export function userAt(page: Page) {
  const front = page.locator('body, [role=dialog]').last();
  const named = (role: Parameters<Page['getByRole']>[0], name: Name) =>
    front.getByRole(role, { name, exact: true }).first();
  const field = (label: string) =>
    front.getByLabel(label, { exact: true }).and(page.locator('input, textarea, select'));
  const text = (words: Name) => front.getByText(words).filter({ visible: true }).first();
  const user = {
    page,
    field,
    press: (name: Name) => named('button', name).click(),
    pick: (name: Name) => named('radio', name).click(),
    tick: (name: Name) => named('checkbox', name).check(),
    click: (words: Name) => text(words).click(),
    sees: (words: Name) => text(words).waitFor(),
    seesNoMore: (words: Name) => text(words).waitFor({ state: 'detached' }),
    async go(...links: Name[]) {
      for (const link of links) {
        await named('link', link).click();
        await page.locator('main[aria-busy=true]').waitFor({ state: 'detached' });
      }
    },
    async fill(values: Record<string, string>) {
      for (const [label, value] of Object.entries(values)) await field(label).fill(value);
    },
    async choose(label: string, option: Name) {
      await field(label).click();
      await page.getByRole('option', { name: option, exact: true }).click();
    },
    async menu(button: Name, item: Name) {
      await user.press(button);
      await page.getByRole('menuitem', { name: item, exact: true }).click();
    },
    async enter(label: string, words: string) {
      await field(label).fill(words);
      await field(label).press('Enter');
    },
    /** Presses a dialog's button, and waits for it to close. */
    async confirm(name: Name) {
      const dialog = await page.getByRole('dialog').last().elementHandle();
      await user.press(name);
      await dialog!.waitForElementState('hidden');
    },
    async save() {
      await front.getByRole('button', { name: 'Save', exact: true, disabled: false }).click();
      await user.seesNoMore('Not saved yet');
    },
  };
  return user;
}

export async function createAccount(user: User, link: string, name: string, email: string) {
  await user.page.goto(link);
  await user.fill({ 'Your name': name, Email: email, Password: PASSWORD });
  await user.press('Create account');
  await user.page.waitForURL(({ pathname }) => pathname !== '/join');
}

export async function startFrom(user: User, starter: RegExp, business: string) {
  await user.pick(starter);
  await user.fill({ 'Business name': business });
  await user.press('Create workspace');
  await user.field('Message').waitFor();
}

/** On a model connection's page. */
export async function connectModel(user: User, { settings }: SimulatedModel) {
  await user.choose('Provider', 'Anthropic');
  await user.fill({ Address: settings.baseUrl, 'API key': settings.apiKey });
  await user.save();
  await user.press('Make a test call');
  await user.sees('It answered in');
}

/** On a WhatsApp channel's page. Gives what to paste at Meta. */
export async function connectNumber(user: User, { settings }: GraphNumber) {
  await user.click(/^Advanced$/);
  await user.fill({
    'API address': settings.apiUrl,
    'Phone number ID': settings.phoneNumberId,
    'Business account ID': settings.businessAccountId,
    'Access token': settings.accessToken,
    'App secret': settings.appSecret,
  });
  await user.save();
  await user.sees(/^Connected$/);
  return { url: await user.field('Callback URL').inputValue(), token: await user.field('Verify token').inputValue() };
}

/** As Meta does when its webhook is saved. */
export async function pointWebhook(number: GraphNumber, { url, token }: { url: string; token: string }) {
  const answer = await fetch(`${url}?hub.mode=subscribe&hub.challenge=42&hub.verify_token=${token}`);
  expect(await answer.text()).toBe('42');
  number.app.callbackUrl = url;
}

/** Someone's WhatsApp. */
export function handset(foyerUrl: string, number: GraphNumber, phone: string, name: string) {
  const post = async (envelope: object) => expect(await number.post(foyerUrl, envelope)).toBe(200);
  let read = 0;
  const self = {
    phone,
    received: () => number.sentTo(phone).map(({ text }) => text),
    say: (text: string) => post(number.webhook.text(phone, text, { name })),
    /** Waits for the next message, which Meta then reports as delivered. */
    async next() {
      await expect.poll(() => number.sentTo(phone).length).toBeGreaterThan(read);
      const sent = number.sentTo(phone)[read++]!;
      await post(number.webhook.status(sent, 'delivered'));
      return sent.text;
    },
    ask: (text: string) => self.say(text).then(self.next),
    /** Taps a button or a row in the last message, and waits for the answer. */
    async tap(label: string) {
      const { buttons, sections } = number.sentTo(phone).at(-1)!.body.interactive.action;
      const type = buttons ? 'button_reply' : 'list_reply';
      const choice = (buttons?.map(({ reply }) => reply) ?? sections[0].rows).find(({ title }) => title === label);
      await post(
        number.webhook.message(phone, { type: 'interactive', interactive: { type, [type]: choice } }, { name }),
      );
      return self.next();
    },
  };
  return self;
}

export const file = (name: string, text: string) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
type File = ReturnType<typeof file>;

/** On the Knowledge tab. */
export async function removeSamples(user: User) {
  await user.press('Remove the samples');
  await user.tick("Also remove the starter's scenarios");
  await user.confirm('Remove');
  await user.sees('No documents yet');
}

/** On the Knowledge tab, or a matter's page. */
export async function importDocuments(user: User, files: File[], { restricted = false } = {}) {
  await user.press('Import');
  await user.page.getByRole('dialog').locator('input[type=file]').setInputFiles(files);
  if (restricted) await user.tick('Restricted');
  await user.confirm('Import');
}

/** On the Evals tab. */
export async function importScenarios(user: User, yaml: string) {
  const [chooser] = await Promise.all([user.page.waitForEvent('filechooser'), user.menu('Import', 'YAML files…')]);
  await chooser.setFiles(file('scenarios.yaml', yaml));
  await user.sees(/^Added \d+ scenario/);
}

/** In the gate's dialog. */
export async function listNumber(user: User, phone: string) {
  await user.sees('A real message');
  const saved = user.page.waitForResponse((response) => response.request().method() === 'PATCH');
  await Promise.all([saved, user.enter('Canary numbers', phone)]);
}

/** Leaves the page while the server is down, as it would log each try at reaching it. */
export async function restoreFromBackup(foyer: { loseTheDisk(): Promise<void> }, ...users: User[]) {
  const addresses = users.map(({ page }) => page.url());
  await Promise.all(users.map(({ page }) => page.goto('about:blank')));
  await foyer.loseTheDisk();
  await Promise.all(users.map(({ page }, index) => page.goto(addresses[index]!)));
}

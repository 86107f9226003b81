import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { addSignedInMember, type Host, type MemberOptions } from './api.ts';
import { findChromium } from './chromium.ts';

export const DESKTOP = { width: 1360, height: 850 };
export const PHONE = { width: 390, height: 800 };

/** Chromium logs every refusal, such as a wrong password, as an error. */
const REFUSAL = /^Failed to load resource: the server responded with a status of 4\d\d/;

/** One Chromium for a test file. A test fails if its page logs an error or asks anything of another host. */
export function useChromium() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium() });
  });
  afterAll(() => browser.close());

  /** A page with nobody signed in. `page.goto` takes paths. */
  return async function open(foyer: { url: string }, options: BrowserContextOptions = {}) {
    const context = await browser.newContext({
      baseURL: foyer.url,
      viewport: DESKTOP,
      reducedMotion: 'reduce',
      locale: 'en-GB',
      ...options,
    });
    context.setDefaultTimeout(30_000);
    const faults: string[] = [];
    context.on('weberror', (error) => faults.push(String(error.error().stack)));
    context.on('console', (message) => {
      const refused = REFUSAL.test(message.text()) && message.location().url.includes('/api/');
      if (message.type() === 'error' && !refused) faults.push(`${message.text()} (${message.location().url})`);
    });
    await context.route(
      (url) => url.origin !== foyer.url,
      (route) => {
        faults.push(`A request to another host: ${route.request().url()}`);
        return route.abort();
      },
    );
    const page = await context.newPage();
    const picture = `screenshots/failed-${browser.contexts().length}.png`;
    onTestFinished(async ({ task }) => {
      if (task.result?.state === 'fail') await page.screenshot({ path: picture });
      await context.close();
      expect(faults).toEqual([]);
    });
    return page;
  };
}

/** The same, for a server in this process. */
export function useBrowser(foyer: Host) {
  const openAt = useChromium();
  const open = (options?: BrowserContextOptions) => openAt(foyer, options);

  /** A page signed in as a new member (an owner, unless told), at this path under `/w/<slug>`. */
  async function signedIn(workspace: { id: string; slug: string }, path = '', options: MemberOptions = {}) {
    const [page, member] = await Promise.all([open(), addSignedInMember(foyer, workspace, options)]);
    const [name, value] = member.headers.cookie!.split('=') as [string, string];
    await page.context().addCookies([{ name, value, url: foyer.url }]);
    await page.goto(`/w/${workspace.slug}${path}`);
    return { page, member };
  }

  return { open, signedIn };
}

async function inScheme(page: Page, colorScheme: 'light' | 'dark') {
  await page.emulateMedia({ colorScheme });
  await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor({ state: 'attached' });
  await page.evaluate(`Promise.allSettled(document.getAnimations()
    .filter((each) => each.effect.getTiming().iterations !== Infinity).map((each) => each.finished))`);
}

/** Fails on any serious finding of axe, in dark or in light. */
export async function expectAccessible(page: Page) {
  await page.evaluate(axe.source);
  for (const scheme of ['dark', 'light'] as const) {
    await inScheme(page, scheme);
    const { violations } = await page.evaluate<axe.AxeResults>(`axe.run({ resultTypes: ['violations'] })`);
    const findings = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => `${scheme}, ${id}: ${node.html}\n${node.failureSummary}`));
    expect(findings).toEqual([]);
  }
}

/** With SCREENSHOTS=1, writes `screenshots/<name>-<desktop|phone>-<light|dark>.png` for people to look at. */
export async function screenshot(page: Page, name: string) {
  if (!process.env.SCREENSHOTS) return;
  const before = page.viewportSize()!;
  for (const [size, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    await page.setViewportSize(viewport);
    for (const scheme of ['dark', 'light'] as const) {
      await inScheme(page, scheme);
      await page.screenshot({ path: `screenshots/${name}-${size}-${scheme}.png`, animations: 'disabled' });
    }
  }
  await page.setViewportSize(before);
}

/** Both of the above. */
export async function review(page: Page, name: string) {
  await screenshot(page, name);
  await expectAccessible(page);
}

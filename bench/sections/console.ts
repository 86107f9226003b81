import { chromium } from 'playwright-core';
import { PASSWORD } from '../../test/support/api.ts';
import { findChromium } from '../../test/support/chromium.ts';
import { OWNER, type Section } from '../support/bench.ts';
import { atEachSize, columnOf } from '../support/history.ts';
import { percentile, sample, timed } from '../support/timing.ts';

/** From the address to the inbox's first row, in Chromium. */
export const consoleLoad: Section = async (bench, report) => {
  const browser = await chromium.launch({ executablePath: findChromium() });
  bench.defer(() => browser.close());
  await atEachSize(bench, async ({ url }, messages) => {
    const page = await browser.newPage({ baseURL: url });
    await page.request.post('/api/v1/session', { data: { email: OWNER, password: PASSWORD }, failOnStatusCode: true });
    async function load() {
      await page.goto('/w/bench/inbox', { waitUntil: 'commit' });
      await page
        .getByRole('region', { name: 'Conversations' })
        .getByRole('link')
        .filter({ hasText: 'أحمد' })
        .first()
        .waitFor();
    }

    report('The first visit, ms', columnOf(messages), await timed(load));
    const sizes = await page.evaluate<number[]>("performance.getEntriesByType('resource').map((r) => r.transferSize)");
    report('Downloaded, kB', columnOf(messages), sizes.reduce((sum, size) => sum + size) / 1000);
    report('A later visit, median ms', columnOf(messages), percentile(await sample(3, load), 50));
    await page.close();
  });
  await browser.close();
};

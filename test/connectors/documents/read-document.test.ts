import { afterAll, describe, expect, test } from 'vitest';
import { MEGABYTE, UnreadableDocument } from '../../../src/connectors/documents/document.ts';
import { readDocument } from '../../../src/connectors/documents/read-document.ts';
import { readWebPage } from '../../../src/connectors/documents/read-web-page.ts';
import { MAX_UPLOAD_BYTES } from '../../../src/contract/knowledge.ts';
import { createOutbound } from '../../../src/platform/outbound.ts';
import { listen } from '../../support/http.ts';
import { file, fixture } from './files.ts';

async function refusal(reading) {
  const error = await reading.catch((error) => error);
  expect(error).toBeInstanceOf(UnreadableDocument);
  return error.message;
}

test('reports progress page by page', async () => {
  const shares: number[] = [];
  const { text } = await readDocument(fixture('fees.pdf'), { onProgress: (share) => shares.push(share) });
  expect(text).toContain('Closed on Fridays');
  expect([...new Set(shares)]).toEqual([1 / 3, 2 / 3, 1]);
});

test('stops a reader at its limits, and the files that wait are still read', async () => {
  const outcomes = await Promise.all([
    refusal(readDocument(fixture('fees.pdf'), { timeoutMs: 1 })),
    refusal(readDocument(fixture('fees.pdf'), { maxMemoryBytes: MEGABYTE })),
    refusal(readDocument(file('huge.txt', Buffer.alloc(MAX_UPLOAD_BYTES + 1)))),
    refusal(readDocument(file('empty.txt', ''))),
    readDocument(file('note.txt', 'Open daily')).then(({ text }) => text),
  ]);
  expect(outcomes.join('\n')).toMatch(/took more than.*\n.*too much memory.*\n.*25 MB.*\n.*empty.*\nOpen daily/);
});

describe('a web page', async () => {
  const site = await listen(({ url }, _, response) => {
    const send = (type, body) => response.writeHead(200, { 'content-type': type }).end(body);
    if (url === '/moved') response.writeHead(301, { location: '/page' }).end();
    else if (url === '/page') send('text/html; charset=windows-1256', Buffer.from('<p>\xcf\xc8\xed', 'latin1'));
    else if (url === '/download') send('application/octet-stream', fixture('fees.pdf').bytes);
    else response.writeHead(404).end('Not here');
  });
  const [outbound, guarded] = [createOutbound(['127.0.0.1']), createOutbound([])];
  afterAll(() => Promise.all([outbound.close(), guarded.close(), site.close()]));

  test('is read after a redirect, in its own encoding', async () => {
    expect((await readWebPage(`${site.url}/moved`, outbound)).text).toBe('دبي');
  });

  test('may be a PDF', async () => {
    expect((await readWebPage(`${site.url}/download`, outbound)).text).toContain('AED 2,750');
  });

  test('that cannot be fetched says why', async () => {
    expect(await refusal(readWebPage(`${site.url}/gone`, outbound))).toContain('404 (Not Found)');
    expect(await refusal(readWebPage(`${site.url}/page`, guarded))).toContain('FOYER_PRIVATE_HOSTS');
    expect(await refusal(readWebPage('our fees', outbound))).toContain('https://');
  });
});

import { expect, onTestFinished, test } from 'vitest';
import { MINUTE } from '../../src/platform/clock.ts';
import { file, fixture } from '../connectors/documents/files.ts';
import { addMember } from '../support/api.ts';
import { SERVER_URL } from '../support/database.ts';
import { useFoyer } from '../support/foyer.ts';
import { listen } from '../support/http.ts';
import { newPhone, type WorkspaceOptions } from '../support/workspace.ts';

const foyer = useFoyer();
const FEES = { key: 'fees', title: 'Valuation fee', category: 'Prices', text: 'A valuation costs AED 2,750.' };

async function open(options: WorkspaceOptions = {}) {
  const shop = await foyer.workspace(options);
  const owner = await addMember(foyer, shop);
  const list = async (query = '') => (await owner.get(`/knowledge/documents?${query}`)).body.items;
  const pathOf = async (key) => `/knowledge/documents/${(await list()).find((each) => each.key === key).id}`;

  async function outcome({ body: { id } }) {
    const find = async () => (await owner.get('/knowledge/imports')).body.imports.find((each) => each.id === id);
    // The reader gives way to all other work, and asking too often would be some.
    await expect.poll(async () => (await find()).state, { timeout: 2 * MINUTE, interval: 250 }).not.toBe('reading');
    return find();
  }

  return {
    shop,
    owner,
    list,
    pathOf,
    outcome,
    read: async (key) => (await owner.get(await pathOf(key))).body,
    keys: async (query) => (await list(query)).map(({ key }) => key),
    search: async (query) => (await owner.post('/knowledge/search', { query, limit: 3 })).body.results,
    given: async (body) => (await owner.post('/knowledge/test', body)).body.passages.map(({ text }) => text),
    upload: async ({ name, bytes }, more = {}) =>
      outcome(await owner.post(`/knowledge/imports/file?${new URLSearchParams({ name, ...more })}`, bytes)),
    /** All that the model is sent when a new customer asks. */
    async request(text) {
      await shop.ask(newPhone(), text);
      return JSON.stringify(shop.model.calls.at(-1)!.body);
    },
  };
}

test('a document is verified by a named person, until its words change', async () => {
  const { shop, owner, read, list, pathOf } = await open();
  await owner.post('/knowledge/documents', FEES);
  const path = await pathOf('fees');
  expect(await read('fees')).toMatchObject({ verifiedBy: null, figures: [{ start: 18, end: 27 }] });
  expect(await list()).toMatchObject([{ unverifiedFigures: true }]);

  await owner.put(`${path}/verification`, { edition: 1 });
  await owner.patch(path, { category: 'Fees', text: FEES.text });
  expect(await list()).toMatchObject([{ verifiedBy: owner.email, unverifiedFigures: false, category: 'Fees' }]);

  await owner.patch(path, { text: 'A valuation costs AED 9,000.' });
  expect(await list()).toMatchObject([{ verifiedBy: null, verifiedAt: null, unverifiedFigures: true }]);
  expect(await shop.column('select action from audit_log where subject = $1 order by id', 'fees')).toEqual(
    ['added', 'verified', 'changed', 'changed'].map((verb) => `document.${verb}`),
  );
});

test('nobody verifies or overwrites an edition that they have not seen', async () => {
  const { owner, read, pathOf } = await open({ knowledge: [FEES] });
  const path = await pathOf('fees');
  expect((await owner.patch(path, { text: 'It costs AED 1.', edition: 1 })).status).toBe(200);
  expect((await owner.put(`${path}/verification`, { edition: 1 })).status).toBe(409);
  expect((await owner.patch(path, { text: 'It is free.', edition: 1 })).status).toBe(409);
  expect(await read('fees')).toMatchObject({ text: 'It costs AED 1.', verifiedAt: null });
});

test('a workspace file vouches only for its own words, and leaves other edits alone', async () => {
  const { shop, owner, read, list, pathOf } = await open({ knowledge: [{ ...FEES, verified: true }] });
  await owner.patch(await pathOf('fees'), { text: 'It costs AED 1.' });
  await shop.apply((file) => (file.knowledge[0].category = 'Fees'));
  expect(await read('fees')).toMatchObject({ text: 'It costs AED 1.', category: 'Fees', verifiedBy: null });
  await shop.apply((file) => (file.knowledge[0].title = 'Fees'));
  expect(await read('fees')).toMatchObject({ text: FEES.text, title: 'Fees', verifiedBy: 'command line' });
  await shop.apply((file) => (file.knowledge[0].verified = false));
  expect(await read('fees')).toMatchObject({ verifiedBy: null });

  await owner.delete(await pathOf('fees'));
  await shop.apply();
  expect(await list()).toEqual([]);
  await shop.apply((file) => (file.knowledge[0].text = 'Ask us.'));
  expect(await read('fees')).toMatchObject({ title: 'Fees', text: 'Ask us.' });
});

test('every document gets a key of its own', async () => {
  const { owner } = await open({ knowledge: [FEES] });
  const add = (fields) => owner.post('/knowledge/documents', { text: 'Ask us.', ...fields });
  expect((await add({ title: 'Café & Pool' })).body.key).toBe('cafe-pool');
  expect((await add({ title: 'Fees' })).body.key).toMatch(/^fees-\w+$/);
  expect((await add({ title: 'خدماتنا' })).body.key).toMatch(/^document-\w+$/);
  expect((await add({ title: 'Other', key: 'fees' })).status).toBe(409);
  expect((await add({ title: ' ' })).body.error.fields).toEqual({ title: 'Give it a title.' });
});

test("another workspace's document is not there", async () => {
  const [ours, theirs] = [await open({ knowledge: [FEES] }), await open()];
  const path = await ours.pathOf('fees');
  const replacing = { url: 'http://127.0.0.1/', replaces: path.split('/').at(-1) };
  const { get, patch, post } = theirs.owner;
  const answers = [get(path), patch(path, {}), theirs.owner.delete(path), post('/knowledge/imports/page', replacing)];
  expect((await Promise.all(answers)).map(({ status }) => status)).toEqual([404, 404, 404, 404]);
  expect(await theirs.search('valuation')).toEqual([]);
});

test('the list is searched, filtered, counted and paged', async () => {
  const { owner, keys } = await open({
    knowledge: [
      FEES,
      { key: 'hours', title: 'Hours', text: 'Open 9 to 6. Call 04 123 4567.', enabled: false },
      { key: 'visa', title: 'الإقامة الذهبية', text: 'We handle golden visas.', audience: 'members' },
    ],
  });
  expect(await keys('show=unverified-figures')).toEqual(['fees']);
  expect(await keys('show=disabled&search=hou')).toEqual(['hours']);
  expect(await keys('show=members-only&search=golden visa')).toEqual(['visa']);
  expect(await keys('search=اقامه')).toEqual(['visa']);
  expect(await keys('category=Prices')).toEqual(['fees']);
  expect((await owner.get('/knowledge/categories')).body.categories).toEqual([
    { name: 'General', documents: 2 },
    { name: 'Prices', documents: 1 },
  ]);
  const { items, next } = (await owner.get('/knowledge/documents?limit=2')).body;
  expect([items.map(({ key }) => key), await keys(`cursor=${next}`)]).toEqual([['hours', 'fees'], ['visa']]);
});

test('search gives weak matches too, and test retrieval only what the agent would be given', async () => {
  const { search, given } = await open({
    agents: { frank: { figures: 'allow' } },
    knowledge: [FEES, { key: 'margin', title: 'Margin', text: 'Keep the commission.', audience: 'members' }],
  });
  expect(await search('the valuation')).toMatchObject([
    { document: { key: 'fees' }, text: FEES.text, relevant: true },
    { document: { key: 'margin' }, relevant: false },
  ]);
  expect(await given({ query: 'the valuation' })).toEqual(['A valuation costs [unverified figure].']);
  expect(await given({ query: 'how much?', context: 'a valuation', as: 'member' })).toEqual([FEES.text]);
  expect(await given({ query: 'valuation', agent: 'frank' })).toEqual([FEES.text]);
  expect(await given({ query: 'commission' })).toEqual([]);
  expect(await given({ query: 'commission', as: 'member' })).toHaveLength(1);
});

test.each(['arabic.pdf', 'brochure.docx'])('the Arabic of %s keeps its spaces and order', async (name) => {
  const { upload, search } = await open();
  expect(await upload(fixture(name))).toMatchObject({ state: 'done', progress: 1 });
  expect((await search('تأسيس'))[0].text).toContain('نقدم خدمات تأسيس الشركات');
});

test.each(['اقامة', 'إِقَامَة'])('a customer who types %s gets the document that says إقامة', async (typed) => {
  const { request } = await open({ knowledge: [FEES, { key: 'visa', text: 'نجهز طلب إقامة للمستثمر' }] });
  expect(await request(typed)).toContain('نجهز طلب إقامة للمستثمر');
});

test("a table's values and a text box reach the model as they were written", async () => {
  const { upload, request, list } = await open();
  await Promise.all([
    upload(file('units.csv', 'Unit,Region\n0042,NA'), { category: 'Stock' }),
    upload(fixture('brochure.docx')),
  ]);
  expect(await list('category=Stock')).toMatchObject([{ title: 'units' }]);
  expect(await request('Tell me about unit 0042')).toContain('Unit: 0042 | Region: NA');
  expect(await request('Are you closed on Fridays, then?')).toMatch(/Closed on Fridays/);
});

test('nothing of a deleted or disabled document is in the next request', async () => {
  const { owner, request, pathOf } = await open({
    knowledge: [
      { key: 'old', text: 'Fees are paid by cheque.' },
      { key: 'older', text: 'Fees are paid in gold.' },
    ],
  });
  expect((await request('How are fees paid?')).match(/by cheque|in gold/g)).toHaveLength(2);
  await owner.delete(await pathOf('old'));
  await owner.patch(await pathOf('older'), { enabled: false });
  expect(await request('How are fees paid?')).not.toMatch(/by cheque|in gold/);
});

test('an import says what it left out, or why it failed, and keeps no file', async () => {
  const { shop, owner, upload, list } = await open();
  const outcomes = await Promise.all(['fees.pdf', 'scan.pdf', 'locked.pdf'].map((name) => upload(fixture(name))));
  expect(outcomes).toMatchObject([
    { state: 'done', warnings: [expect.stringMatching(/scan/i)] },
    { state: 'failed', reason: expect.stringMatching(/scan/i) },
    { state: 'failed', reason: expect.stringMatching(/password/) },
  ]);
  expect(await shop.column('select bytes from imports')).toEqual([null, null, null]);
  expect((await (await addMember(foyer, shop)).get('/knowledge/imports')).body.imports).toEqual([]);
  await owner.delete('/knowledge/imports');
  expect((await owner.get('/knowledge/imports')).body.imports).toEqual([]);
  expect(await list()).toHaveLength(1);
});

test("a web page replaces a document's text, and one that is missing changes nothing", async () => {
  const site = await listen(({ url }, _, response) =>
    response.writeHead(url === '/fees' ? 200 : 404, { 'content-type': 'text/html' }).end('<p>Now AED 3,000.'),
  );
  onTestFinished(async () => void (await site.close()));
  const { owner, read, outcome } = await open({ knowledge: [{ ...FEES, verified: true }] });
  const { id } = await read('fees');
  const replace = async (path) =>
    outcome(await owner.post('/knowledge/imports/page', { url: site.url + path, replaces: id }));

  expect((await replace('/gone')).reason).toContain('404');
  expect(await read('fees')).toMatchObject({ text: FEES.text, verifiedBy: 'command line' });
  await replace('/fees');
  expect(await read('fees')).toMatchObject({ text: 'Now AED 3,000.', category: 'Prices', verifiedBy: null });
});

test.runIf(SERVER_URL)("a workspace's documents hold only so much text together", async () => {
  const { shop, owner, keys } = await open({ knowledge: [FEES] });
  await shop.rows("update documents set enabled = false, text = repeat('a', 100 * 1024 * 1024)");
  const refused = await owner.post('/knowledge/documents', { title: 'More', text: 'One more.' });
  expect(refused.body.error.message).toContain('100 MB');
  await shop.rows("update documents set text = 'Short'");
  expect(await keys('')).toEqual(['fees']);
});

import { expect, test } from 'vitest';
import { getWorkspace } from '../../../src/domain/workspaces/workspaces.ts';
import { useFoyer } from '../../support/foyer.ts';

const foyer = useFoyer();

const knowledge = () => [
  { key: 'valuation', title: 'Valuation', text: 'A valuation costs AED 2,750.', verified: true },
  { key: 'pets', title: 'Pets', text: 'Dogs are welcome in the garden flats.' },
  { key: 'margins', title: 'Margins', text: 'Never discount the commission.', audience: 'members' },
];

async function retrieve({ id }, text: string, role: 'customer' | 'member' = 'customer', { services } = foyer as any) {
  const { revision } = await services.db.inWorkspace(id, getWorkspace);
  const setup = await services.pipeline.setups.get(id, revision);
  return services.pipeline.knowledge.retrieve(setup, { role }, { text });
}
const keys = async (...query: Parameters<typeof retrieve>) =>
  (await retrieve(...query)).map(({ document }) => document.key);

async function hybrid() {
  const embedder = foyer.models.add({ api: 'openai', model: 'text-embedding-3-small' });
  embedder.embed = (text) => (/dog|puppy/i.test(text) ? [1, 0] : [0, 1]);
  const shop = await foyer.workspace({
    knowledge: knowledge(),
    embeddings: 'vectors',
    models: { vectors: embedder.settings },
  });
  await expect.poll(() => keys(shop, 'puppy')).toEqual(['pets']);
  return { shop, embedder };
}

test('a question brings its passage, and a greeting none', async () => {
  const shop = await foyer.workspace({ knowledge: knowledge() });
  expect(await retrieve(shop, 'How much is a valuation?')).toMatchObject([
    { document: { key: 'valuation', verified: true }, text: 'A valuation costs AED 2,750.' },
  ]);
  expect(await keys(shop, 'Good morning!')).toEqual([]);
  expect(await keys(await foyer.workspace(), 'How much is a valuation?')).toEqual([]);
});

test('a document for members is kept from customers', async () => {
  const shop = await foyer.workspace({ knowledge: knowledge() });
  expect(await keys(shop, 'commission discount')).toEqual([]);
  expect(await keys(shop, 'commission discount', 'member')).toEqual(['margins']);
  await shop.apply((file) => (file.knowledge[1].audience = 'members'));
  expect(await keys(shop, 'dogs')).toEqual([]);
});

test('what is retrieved keeps within the size budget', async () => {
  const text = 'Parking is behind the building. '.repeat(1000);
  const passages = await retrieve(await foyer.workspace({ knowledge: [{ key: 'parking', text }] }), 'parking');
  expect(passages.length).toBeGreaterThan(1);
  expect(passages.map((passage) => passage.text).join('').length).toBeLessThanOrEqual(5000);
});

test('the index follows the file: edited, dropped and brought back', async () => {
  const shop = await foyer.workspace({ knowledge: knowledge() });
  await shop.apply((file) => (file.knowledge[1].text = 'Cats are welcome.'));
  expect([await keys(shop, 'dogs'), await keys(shop, 'cats')]).toEqual([[], ['pets']]);
  await shop.apply((file) => file.knowledge.splice(1, 1));
  expect(await keys(shop, 'cats')).toEqual([]);
  await shop.apply((file) => (file.knowledge = knowledge()));
  expect(await keys(shop, 'dogs')).toEqual(['pets']);
  expect((await shop.apply()).changes).toEqual([]);
});

test.runIf(process.env.TEST_DATABASE_URL)('another process drops a document at once too', async () => {
  const shop = await foyer.workspace({ knowledge: knowledge() });
  const peer = await foyer.startPeer();
  try {
    expect(await keys(shop, 'dogs', 'customer', peer)).toEqual(['pets']);
    await shop.apply((file) => (file.knowledge[1].enabled = false));
    expect(await keys(shop, 'dogs', 'customer', peer)).toEqual([]);
  } finally {
    await peer.stop();
  }
});

test('vectors outlive a restart, and are made anew for another model or a new text', async () => {
  const { shop, embedder } = await hybrid();
  await foyer.restart();
  embedder.embeddings.length = 0;
  expect(await keys(shop, 'puppy')).toEqual(['pets']);
  expect(await keys(shop, 'Hello')).toEqual([]);
  expect(embedder.embeddings.map(({ input }) => input)).toEqual([['puppy']]);

  embedder.embed = (text) => (/valuation|appraisal|kitten|cats/i.test(text) ? [1, 0] : [0, 1]);
  await shop.apply((file) => (file.models.vectors.model = 'text-embedding-3-large'));
  await expect.poll(() => keys(shop, 'appraisal')).toEqual(['valuation']);
  await shop.apply((file) => (file.knowledge[1].text = 'Cats are welcome.'));
  await expect.poll(() => keys(shop, 'kitten')).toContain('pets');
});

test('while the embeddings service hangs, words still answer, and it is left alone for a while', async () => {
  const { shop, embedder } = await hybrid();
  const working = embedder.embed;
  embedder.embed = () => 'hang';
  embedder.embeddings.length = 0;
  expect(await keys(shop, 'valuation')).toEqual(['valuation']);
  expect(await keys(shop, 'dogs')).toEqual(['pets']);
  expect(embedder.embeddings).toHaveLength(1);

  embedder.embed = working;
  await foyer.pass(31_000);
  expect(await keys(shop, 'puppy')).toEqual(['pets']);
});

test('a service that refuses documents raises an alert, until it takes them', async () => {
  const { shop, embedder } = await hybrid();
  const working = embedder.embed;
  embedder.embed = () => ({ status: 401 });
  await shop.apply((file) => file.knowledge.push({ key: 'pool', text: 'The pool is heated.' }));
  await expect.poll(shop.alerts).toEqual(['model-failing']);
  expect(await keys(shop, 'pool')).toEqual(['pool']);

  embedder.embed = working;
  await shop.apply((file) => (file.models.vectors.timeoutMs = 20_000));
  await expect.poll(shop.alerts).toEqual([]);
});

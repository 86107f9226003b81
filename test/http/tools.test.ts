import { expect, onTestFinished, test } from 'vitest';
import { startHttpTool, startMcpServer } from '../simulators/tools.ts';
import { addMember } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';

const foyer = useFoyer();
const newAdmin = async () => addMember(foyer, await foyer.workspace(), { role: 'admin' });
const input = { type: 'object', properties: { order: { type: 'string' } }, required: ['order'] };

async function withOrders() {
  const [admin, shop, other] = await Promise.all([newAdmin(), startHttpTool(), startHttpTool()]);
  onTestFinished(async () => void (await Promise.all([shop.close(), other.close()])));
  const headers = { 'X-Key': 'first-secret', 'X-Team': 'second-secret' };
  await admin.post('/tools', {
    key: 'orders',
    kind: 'http',
    url: `${shop.url}/orders/{order}`,
    description: 'Finds an order.',
    input,
    headers,
  });
  const call = (input: object = { order: 'A-1' }) => admin.post('/tools/orders/try', { name: 'orders', input });
  return { admin, shop, other, call };
}

test('a call that is tried is checked first, really made, and audited', async () => {
  const { admin, shop, call } = await withOrders();
  expect((await call({ order: 1 })).status).toBe(400);
  expect((await call()).body).toEqual({ outcome: 'done', text: '{"ok":true}' });
  expect(shop.calls).toMatchObject([{ path: '/orders/A-1', headers: { 'x-key': 'first-secret' } }]);

  const log = (await admin.get('/audit-log?area=tools')).body.items;
  expect(log).toMatchObject([
    { detail: { outcome: 'done' } },
    { action: 'tool.tried', actor: admin.email },
    { action: 'tool.added' },
  ]);
  const tools = (await admin.get('/tools')).body;
  expect(tools[0].headers).toEqual(['X-Key', 'X-Team']);
  expect(JSON.stringify([tools, log])).not.toContain('-secret');
});

test('headers are changed one by one, and none follows to another host', async () => {
  const { admin, shop, other, call } = await withOrders();
  await admin.patch('/tools/orders', { url: `${shop.url}/v2/{order}`, headers: { 'X-Team': null, 'X-New': 'third' } });
  await call();
  await admin.patch('/tools/orders', { url: `${other.url}/{order}`, headers: { 'X-Other': 'fourth' } });
  await call();
  const sent = ({ calls }) => Object.keys(calls[0].headers).filter((name) => name.startsWith('x-'));
  expect([sent(shop), sent(other)]).toEqual([['x-key', 'x-new'], ['x-other']]);
});

test("an MCP server's tools are discovered, and only those that are accepted can be called", async () => {
  const [admin, mcp] = await Promise.all([newAdmin(), startMcpServer()]);
  onTestFinished(async () => void (await mcp.close()));
  await admin.post('/tools', { key: 'shop', kind: 'mcp', url: mcp.settings.url });
  expect((await admin.post('/tools/shop/discover')).body.error.message).toContain('could not be read');

  await admin.patch('/tools/shop', { headers: mcp.settings.headers });
  const [find] = (await admin.post('/tools/shop/discover')).body;
  await admin.patch('/tools/shop', { tools: [find] });
  const call = (name) => admin.post('/tools/shop/try', { name, input: { order: '7' } });
  expect((await call('shop_find_order')).body.text).toBe('Order 7 has shipped.');
  expect((await call('shop_cancel_order')).status).toBe(400);
});

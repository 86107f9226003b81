import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { bareRequest } from '../../../src/connectors/models/model.ts';
import { connectTools, discoverTools } from '../../../src/connectors/tools/connect.ts';
import { McpToolSettings, ToolSettings } from '../../../src/contract/tool.ts';
import { createOutbound } from '../../../src/platform/outbound.ts';
import { connect, models } from '../../agent/asking.ts';
import { startHttpTool, startMcpServer } from '../../simulators/tools.ts';
import { heldDeadline } from '../../support/deadlines.ts';

const outbound = createOutbound(['127.0.0.1']);
const guarded = createOutbound([]);
afterAll(() => Promise.all([outbound.close(), guarded.close()]));

const caller = { workspace: 'shop', conversationId: 'c1', callId: 'k1', role: 'customer', phone: '+971501234567' };
const input = { type: 'object', properties: { order: { type: 'string' }, tags: {}, shop: {} }, required: ['order'] };
const http = { kind: 'http', description: 'Orders', input, headers: { Authorization: 'Bearer se/cret+key' } };

describe('an HTTP tool', () => {
  async function start(more = {}, through = outbound) {
    const service = await startHttpTool();
    onTestFinished(async () => void (await service.close()));
    const settings = ToolSettings.parse({ ...http, url: `${service.url}/orders/{order}?shop=ours`, ...more });
    const [tool] = connectTools('cancel-order', settings, through);
    return { service, tool, call: (given = {}) => tool.call({ order: 'A1', ...given }, caller) };
  }

  test('asks first unless it is read-only or told otherwise', async () => {
    expect((await start()).tool).toMatchObject({ label: 'Cancel order', confirm: true, trusted: false });
    expect((await start({ readOnly: true })).tool.confirm).toBe(false);
    expect((await start({ confirm: false })).tool.confirm).toBe(false);
  });

  test('keeps arguments in their place', async () => {
    const { service, call } = await start();
    const result = await call({ order: '../a?b#ج', tags: ['x&y', 2], shop: 'theirs' });
    expect(result).toEqual({ outcome: 'done', text: '{"ok":true}' });
    expect(service.calls[0].path).toBe('/orders/..%2Fa%3Fb%23%D8%AC');
    expect(String(service.calls[0].query)).toBe('shop=ours&tags=x%26y&tags=2');
    for (const order of ['..', '.', '']) expect((await call({ order })).outcome).toBe('failed');
    expect((await call({ order: '1..2' })).outcome).toBe('done');
    expect(service.calls).toHaveLength(2);
  });

  test('sends a JSON body, its secrets and who is asking', async () => {
    const { service, tool } = await start({ method: 'post' });
    await tool.call({ order: 'A1', tags: ['late'] }, { ...caller, name: 'ليلى\r\nX: 100%' });
    const [{ body, headers }] = service.calls;
    expect(body).toEqual({ tags: ['late'] });
    expect(headers).toMatchObject({ authorization: 'Bearer se/cret+key', 'idempotency-key': 'k1' });
    expect(headers['foyer-person-phone']).toBe('+971501234567');
    expect(decodeURIComponent(String(headers['foyer-person-name']))).toBe('ليلى\r\nX: 100%');
  });

  test('names the fault in the arguments', async () => {
    const { tool } = await start();
    expect(tool.check({ order: 'A1' })).toBeUndefined();
    expect(tool.check({ order: 5 })).toMatch(/order: .*string/);
    expect(tool.check({})).toMatch(/required.*order/);
    expect(tool.check({ order: 'A1', admin: true })).toContain('admin');
    for (const odd of [null, undefined, 'A1', []]) expect(tool.check(odd)).toBeDefined();
    const broken = await start({ input: { ...input, $ref: '#/nowhere' } });
    expect(await broken.call()).toMatchObject({ outcome: 'failed', text: expect.stringContaining('nowhere') });
  });

  test.each([
    ['http://json-schema.org/draft-06/schema#', { items: [{ type: 'string' }] }],
    ['http://json-schema.org/draft-07/schema#', { items: [{ type: 'string' }] }],
    ['https://json-schema.org/draft/2020-12/schema', { prefixItems: [{ type: 'string' }] }],
  ])('checks arguments against a schema of %s', async ($schema, tags) => {
    const { tool } = await start({ input: { ...input, $schema, properties: { ...input.properties, tags } } });
    expect(tool.check({ order: 'A1', tags: ['late'] })).toBeUndefined();
    expect(tool.check({ order: 'A1', tags: [1] })).toMatch(/tags\/0: .*string/);
    expect(tool.check({ order: 'A1', admin: true })).toContain('admin');
  });

  test('gives up on a schema that asks for endless work', async () => {
    const twice = (next) => ({ allOf: [{ $ref: `#/$defs/${next}` }, { $ref: `#/$defs/${next}` }] });
    const $defs = { ...Array.from({ length: 20 }, (_, index) => twice(index + 1)), 20: {} };
    const { tool } = await start({ input: { ...input, $defs, $ref: '#/$defs/0' } });
    expect(tool.check({ order: 'A1' })).toContain('could not be checked');
  });

  test.each([
    [{ status: 204 }, 'done', 'done'],
    [{ status: 404 }, 'failed', 'failed'],
    [{ status: 303, headers: { location: '/elsewhere' } }, 'unknown', 'failed'],
    [{ status: 502 }, 'unknown', 'failed'],
    ['drop', 'unknown', 'failed'],
    ['hang', 'unknown', 'failed'],
  ])('after %j a write is %s and a read is %s, each sent once', async (answer: any, ...outcomes) => {
    const { timeoutMs, end } = heldDeadline();
    for (const [index, readOnly] of [false, true].entries()) {
      const { service, call } = await start({ readOnly, timeoutMs });
      service.script = () => answer;
      const calling = call();
      if (answer === 'hang')
        await expect
          .poll(() => service.calls)
          .toHaveLength(1)
          .then(end);
      expect((await calling).outcome).toBe(outcomes[index]);
      expect(service.calls).toHaveLength(1);
    }
  });

  test('that takes one argument or another is offered in a form that models accept, and checked in full', async () => {
    const either = ['sku', 'name'].map((name) => ({ properties: { [name]: { type: 'string' } }, required: [name] }));
    const { tool } = await start({ input: { ...input, oneOf: either } });
    const model = models.add();
    const request = { ...bareRequest('Help.', 'Hi'), tools: [tool] };
    await connect(model.settings).generate(request, 10_000);
    expect(Object.keys(model.calls[0].body.tools[0].input_schema.properties)).toContain('sku');
    expect(tool.check({ order: 'A1', sku: 'B' })).toBeUndefined();
    expect(tool.check({ order: 'A1', sku: 'B', name: 'C' })).toBeDefined();
  });

  test('stays off private networks', async () => {
    const { service, call } = await start({}, guarded);
    expect(await call()).toMatchObject({ outcome: 'failed', text: expect.stringContaining('FOYER_PRIVATE_HOSTS') });
    expect(service.calls).toEqual([]);
  });

  test('gives bounded text with no secret', async () => {
    const { service, call } = await start();
    service.script = () => ({ body: `se/cret+key se\\/cret+key se%2Fcret%2Bkey \0a${'🏠'.repeat(100_000)}` });
    const { text } = await call();
    expect(text).toMatch(/^\[secret] \[secret] \[secret] a🏠.*\n.*cut here/);
    expect(text.length).toBeLessThan(12_100);
    expect(text.isWellFormed()).toBe(true);
  });

  test.each([
    [{ url: 'https://{order}.example.com/' }, 'host'],
    [{ url: 'https://example.com{order}' }, 'host'],
    [{ url: 'https://me:pw@example.com/' }, 'password'],
    [{ url: 'https://example.com/{other}' }, 'required'],
    [{ headers: { 'Foyer-Person-Phone': '1' } }, 'itself'],
    [{ headers: { 'X-Key': 'a\nb' } }, 'line break'],
    [{ input: { type: 'string' } }, 'object'],
    [{ input: { ...input, properties: { 'filter[status]': {} } } }, 'filter[status]'],
  ])('refuses the settings %j', (more, cause) => {
    const settings = { ...http, url: 'https://example.com/@shop/{order}' };
    expect(ToolSettings.safeParse(settings).success).toBe(true);
    expect(ToolSettings.safeParse({ ...settings, ...more }).error?.message).toContain(cause);
  });
});

describe.each([{ sessions: false }, { sessions: true }])('an MCP server with %j', (options) => {
  async function start(more = {}) {
    const server = await startMcpServer(options);
    onTestFinished(async () => void (await server.close()));
    const bare = McpToolSettings.parse(server.settings);
    const settings = McpToolSettings.parse({ ...bare, tools: await discoverTools(bare, outbound), ...more });
    const [find, cancel] = connectTools('shop', settings, outbound);
    return { server, settings, find, cancel, call: () => cancel.call({ order: 'A1' }, caller) };
  }

  test('is discovered, called and left', async () => {
    const { server, find, cancel, call } = await start();
    expect(find).toMatchObject({ name: 'shop_find_order', readOnly: true, confirm: false });
    expect(cancel).toMatchObject({ label: 'Cancel order', readOnly: false, confirm: true });
    expect(cancel.check({ order: 1 })).toContain('string');
    expect(await call()).toEqual({ outcome: 'done', text: 'Order A1 is cancelled.' });
    expect(server.calls).toMatchObject([{ name: 'cancel_order', meta: { 'foyer/caller': caller } }]);
    await expect.poll(server.openSessions).toBe(0);
  });

  test('gives structured content once, and a tool error as a failure', async () => {
    const { server, call } = await start();
    server.script = () => ({ content: [{ type: 'text', text: 'One' }], structuredContent: { total: 5 } });
    expect((await call()).text).toBe('One\n{"total":5}');
    server.script = () => ({ content: [{ type: 'text', text: '{ "total": 5 }' }], structuredContent: { total: 5 } });
    expect((await call()).text).toBe('{ "total": 5 }');
    server.script = () => ({ isError: true, content: [{ type: 'text', text: 'Too late' }] });
    expect(await call()).toEqual({ outcome: 'failed', text: 'Too late' });
  });

  test.each(['drop', 'hang', { status: 502 }])('leaves the outcome unknown after %j', async (fault: any) => {
    const { timeoutMs, end } = heldDeadline();
    const { server, call } = await start({ timeoutMs });
    server.fault = fault;
    const calling = call();
    if (fault === 'hang')
      await expect
        .poll(() => server.calls)
        .toHaveLength(1)
        .then(end);
    expect((await calling).outcome).toBe('unknown');
    expect(server.calls).toHaveLength(1);
  });

  test('has certainly done nothing when the token, the address or the tool is refused', async () => {
    const { server, settings } = await start();
    const wrong = { ...settings, headers: { Authorization: 'Bearer wrong-token' } };
    const gone = { ...settings, tools: [{ ...settings.tools[1], name: 'gone' }] };
    for (const [given, through] of [
      [wrong, outbound],
      [gone, outbound],
      [settings, guarded],
    ] as const) {
      const result = await connectTools('shop', given, through).at(-1)!.call({ order: 'A1' }, caller);
      expect(result).toMatchObject({ outcome: 'failed', text: expect.not.stringContaining('wrong-token') });
    }
    await expect(discoverTools(wrong, outbound)).rejects.toThrow(/401|Unknown credentials/);
    await expect(discoverTools(settings, guarded)).rejects.toThrow('FOYER_PRIVATE_HOSTS');
    expect(server.calls).toEqual([]);
  });
});

test('an address with no MCP server behind it is named as the cause', async () => {
  const service = await startHttpTool();
  onTestFinished(async () => void (await service.close()));
  service.script = () => ({ status: 404, body: '' });
  const settings = McpToolSettings.parse({ kind: 'mcp', url: service.url });
  await expect(discoverTools(settings, outbound)).rejects.toThrow(/HTTP 404.*address/);
});

test('names are legal and distinct', () => {
  const tools = ['a.b', 'a/b', 'a_b', `${'x'.repeat(90)}1`, `${'x'.repeat(90)}2`].map((name) => ({ name }));
  const settings = ToolSettings.parse({ kind: 'mcp', url: 'https://example.com/mcp', tools });
  const names = connectTools('7shop', settings, outbound).map(({ name }) => name);
  expect(new Set(names).size).toBe(5);
  for (const name of names) expect(name).toMatch(/^[a-z_][\w-]{0,63}$/i);
});

import { expect, test } from 'vitest';
import { listTemplates } from '../../../src/connectors/whatsapp/templates.ts';
import { connect, graph, outbound } from './setup.ts';

test('templates come from every page, with their status and their variables in order', async () => {
  const number = graph.addNumber();
  for (let index = 0; index < 60; index++) number.addTemplate(`offer_${index}`, 'en', 'An offer');
  number.addTemplate('visit', 'ar', 'On {{2}}, {{1}}, yes {{2}}.', { status: 'PAUSED' });
  number.addTemplate('nudge', 'en', 'Hi {{name}}, about {{area}}.', { category: 'MARKETING' });
  const templates = await listTemplates(number.settings, outbound);
  expect(templates).toHaveLength(63);
  expect(templates.slice(-2)).toMatchObject([
    { name: 'visit', language: 'ar', status: 'PAUSED', parameters: ['1', '2'], named: false },
    { body: 'Hi {{name}}, about {{area}}.', category: 'MARKETING', parameters: ['name', 'area'], named: true },
  ]);
});

test.each([
  [{ type: 'HEADER', format: 'TEXT', text: 'News' }, true],
  [{ type: 'HEADER', format: 'TEXT', text: 'For {{1}}' }, false],
  [{ type: 'HEADER', format: 'IMAGE' }, false],
  [{ type: 'FOOTER', text: 'Reply STOP' }, true],
  [{ type: 'BUTTONS', buttons: [{ type: 'QUICK_REPLY' }, { type: 'URL', url: 'https://a.example' }] }, true],
  [{ type: 'BUTTONS', buttons: [{ type: 'URL', url: 'https://a.example/{{1}}' }] }, false],
  [{ type: 'BUTTONS', buttons: [{ type: 'COPY_CODE' }] }, false],
  [{ type: 'CAROUSEL' }, false],
])('with %j, sendable is %s', async (component, sendable) => {
  const number = graph.addNumber();
  number.addTemplate('news', 'en', 'Hi {{1}}.', { components: [component] });
  expect((await listTemplates(number.settings, outbound)).at(-1)).toMatchObject({ name: 'news', sendable });
});

test('a dead token is an error, not an empty list', async () => {
  const number = graph.addNumber();
  number.accessToken = 'rotated';
  await expect(listTemplates(number.settings, outbound)).rejects.toThrow('access token');
});

test('a paused template fails for good', async () => {
  const { number, send } = connect();
  number.addTemplate('news', 'en', 'News', { status: 'PAUSED' });
  const outcome = await send({
    kind: 'template',
    text: '',
    template: { name: 'news', language: 'en', parameters: [] },
  });
  expect(outcome.failure).toMatchObject({ kind: 'permanent', code: '132015' });
});

import { describe, expect, test } from 'vitest';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const TOKEN = 'a-token-for-prometheus';
const scrape = ({ url }, token = TOKEN) => fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } });

describe('with a token', () => {
  const foyer = useFoyer({ env: { FOYER_METRICS_TOKEN: TOKEN } });

  async function figures() {
    const lines = (await (await scrape(foyer)).text()).split('\n').filter((line) => line.startsWith('foyer_'));
    return Object.fromEntries(lines.map((line) => [line.split(' ')[0], Number(line.split(' ')[1])]));
  }

  test('metrics follow a message from its webhook to its delivery', async () => {
    const desk = await foyer.workspace();
    const answer = await desk.thinkingAbout(newPhone(), 'Hello');
    expect(await figures()).toMatchObject({
      'foyer_webhooks_total{channel="whatsapp",status="200"}': 1,
      'foyer_waiting{kind="messages"}': 1,
    });

    answer.open();
    await desk.idle();
    await fetch(`${foyer.url}/webhooks/whatsapp`, { method: 'POST', body: '{}' });
    const [turn] = await desk.rows('select input_tokens, output_tokens, cost, ms from turns');
    expect(await figures()).toMatchObject({
      'foyer_webhooks_total{channel="whatsapp",status="401"}': 1,
      'foyer_turns_total{mode="customer",outcome="answered"}': 1,
      'foyer_tokens_total{direction="input"}': turn.inputTokens,
      'foyer_tokens_total{direction="output"}': turn.outputTokens,
      foyer_cost_dollars_total: turn.cost,
      foyer_turn_seconds_sum: turn.ms / 1000,
      'foyer_deliveries_total{outcome="accepted"}': 1,
      'foyer_waiting{kind="messages"}': 0,
    });
  });

  test('nobody else reads them', async () => {
    expect((await scrape(foyer, `${TOKEN}x`)).status).toBe(401);
    expect((await fetch(`${foyer.url}/metrics`)).status).toBe(401);
  });
});

describe('without a token', () => {
  const foyer = useFoyer();

  test('there are no metrics', async () => {
    expect((await scrape(foyer, 'undefined')).status).toBe(404);
  });
});

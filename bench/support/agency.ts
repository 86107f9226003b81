import { workspace } from './bench.ts';
import { times } from './timing.ts';
import type { World } from './world.ts';

const listing = (n: number) =>
  `# Villa ${n}\nThis villa has ${(n % 5) + 2} bedrooms, a garden and a pool, and is free from the first of next month. ` +
  `It costs AED ${(n + 90) * 1000} a year. Schools, shops and the metro are a short walk away, and pets are welcome.`;

/** Every turn finds passages, whose figures it may not quote. Some file a lead, which a job posts to a webhook. */
export function agency(world: World) {
  const { number, file } = workspace(world, 'agency');
  const agents = { desk: { ...file.agents.desk, tools: ['crm_lead'] } };
  const knowledge = [{ key: 'villas', title: 'Villas to rent', text: times(200, listing).join('\n\n') }];
  const webhooks = { leads: { url: world.url, signingSecret: `whsec_${btoa(crypto.randomUUID())}` } };
  return { number, file: { ...file, agents, knowledge, webhooks } };
}

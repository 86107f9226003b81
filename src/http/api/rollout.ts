import { OWN_ADDRESS, postForward, trialWebhook, webhookAddressIn } from '../../connectors/whatsapp/forward.ts';
import { graphApi } from '../../connectors/whatsapp/graph.ts';
import { rolloutApi } from '../../contract/api/rollout.ts';
import { configOf } from '../../domain/agents/versions.ts';
import { subjectsOfOpenAlerts } from '../../domain/alerts/alerts.ts';
import { saveChannel } from '../../domain/channels/channels.ts';
import { countForwards } from '../../domain/rollout/forwards.ts';
import { gateToPublish, gateToWiden } from '../../domain/rollout/gate.ts';
import { confirmGrade } from '../../domain/rollout/live-test.ts';
import { figuresByVersion } from '../../domain/rollout/watch.ts';
import { DAY } from '../../platform/clock.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Services } from '../services.ts';
import type { WhatsAppNumber } from '../whatsapp-numbers.ts';
import { agentNamed } from './agents.ts';
import { type MemberCaller, type Route, route } from './frame/route.ts';
import { findByKey } from './settings/connections.ts';

async function numberNamed(setup: MemberCaller['setup'], key: string): Promise<WhatsAppNumber> {
  const channels = [...(await setup()).channels.values()];
  const numbers = channels.filter((channel): channel is WhatsAppNumber => channel.settings.kind === 'whatsapp');
  return findByKey(numbers, key, 'WhatsApp channel');
}

const callbackOf = ({ publicUrl }: Services) => `${publicUrl}/webhooks/whatsapp`;

export const rolloutRoutes: Route[] = [
  route(rolloutApi.gate, async ({ setup, inWorkspace, params, query: { publish } }) => {
    const agent = await agentNamed(setup, params.agent);
    return inWorkspace(async (tx) =>
      publish ? gateToPublish(tx, agent, await configOf(tx, agent, publish)) : gateToWiden(tx, agent),
    );
  }),

  route(rolloutApi.confirmGrade, async ({ setup, inWorkspace, actor, params, body }) => {
    const agent = await agentNamed(setup, params.agent);
    await inWorkspace((tx) => confirmGrade(tx, actor, agent, body));
  }),

  route(rolloutApi.byVersion, async ({ services, setup, inWorkspace, params }) => {
    const agent = await agentNamed(setup, params.agent);
    return inWorkspace((tx) => figuresByVersion(tx, agent, new Date(services.clock.now() - 7 * DAY)));
  }),

  route(rolloutApi.forwarding, async ({ setup, inWorkspace, params }) => {
    const { id, key, settings } = await numberNamed(setup, params.key);
    return inWorkspace(async (tx) => ({
      forwardTo: settings.forwardTo,
      waiting: await countForwards(tx, id),
      failing: (await subjectsOfOpenAlerts(tx, 'forward-failing')).includes(key),
    }));
  }),

  route(rolloutApi.webhookTarget, async ({ services, setup, params }) => {
    const { connected, settings } = await numberNamed(setup, params.key);
    const callbackUrl = callbackOf(services);
    if (!connected) return { callbackUrl, problem: 'The channel is not connected yet.' };
    const graph = graphApi(settings, services.outbound);
    const { body, failure } = await graph.get(settings.phoneNumberId, { fields: 'webhook_configuration' });
    return failure ? { callbackUrl, problem: failure.reason } : { callbackUrl, address: webhookAddressIn(body) };
  }),

  route(rolloutApi.forward, async ({ services, setup, inWorkspace, actor, params, body: { forwardTo } }) => {
    const { outbound, vault, clock } = services;
    const number = await numberNamed(setup, params.key);
    if (!number.connected) throw new Refusal('Connect the channel first: forwards are signed with its app secret.');
    const failure = forwardTo.startsWith(callbackOf(services))
      ? OWN_ADDRESS
      : await postForward(outbound, number, forwardTo, trialWebhook(number.settings, clock.now()));
    if (failure) throw new Refusal(failure);
    await inWorkspace((tx) => saveChannel(tx, vault, actor, number.key, { forwardTo }));
  }),
];

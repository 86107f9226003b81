import { followUpsApi, type TemplateStates } from '../../../contract/api/lead-settings.ts';
import { templatesOf } from '../../../domain/templates/templates.ts';
import type { Services } from '../../services.ts';
import { type MemberCaller, type Route, route } from '../frame/route.ts';

async function templateStates(
  { setup, services }: MemberCaller & { services: Services },
  refresh: boolean,
): Promise<TemplateStates> {
  const numbers = [...(await setup()).channels.values()].filter(
    ({ connected, settings }) => connected && settings.kind === 'whatsapp',
  );
  return Promise.all(
    numbers.map(async (channel) => {
      const { templates, problem } = await templatesOf(services, channel, { refresh });
      const states = templates.map((each) => ({ ...each, isPlain: each.sendable && each.parameters.length === 0 }));
      return { channel: channel.key, problem, templates: states };
    }),
  );
}

export const followUpRoutes: Route[] = [
  route(followUpsApi.templates, (call) => templateStates(call, false)),
  route(followUpsApi.refresh, (call) => templateStates(call, true)),
];

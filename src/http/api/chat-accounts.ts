import { chatAccountsApi } from '../../contract/api/chat-accounts.ts';
import { issueLinkCode } from '../../domain/people/link-codes.ts';
import { linkedAccounts, unlink } from '../../domain/people/links.ts';
import { mayUse } from '../../pipeline/access.ts';
import { type Route, route } from './frame/route.ts';

export const chatAccountsRoutes: Route[] = [
  route(chatAccountsApi.list, async ({ inWorkspace, member }) => ({
    accounts: await inWorkspace((tx) => linkedAccounts(tx, member.id)),
  })),

  route(chatAccountsApi.newCode, async ({ services, setup, inWorkspace, member }) => {
    const issued = await inWorkspace((tx) => issueLinkCode(tx, member.id, services.clock.now()));
    const { channels, agents } = await setup();
    const addresses = [...channels.values()].map(async ({ key, connected, agentId, chatLink }) => {
      const agent = agents.get(agentId ?? '');
      const url = connected && agent && mayUse(agent, member) && (await chatLink?.(issued.code));
      return url ? [{ channel: key, url }] : [];
    });
    return { ...issued, addresses: (await Promise.all(addresses)).flat() };
  }),

  route(chatAccountsApi.revoke, ({ inWorkspace, member, actor, params }) =>
    inWorkspace((tx) => unlink(tx, actor, member, params.kind)),
  ),
];

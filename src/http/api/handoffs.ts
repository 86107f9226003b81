import { handoffsApi } from '../../contract/api/handoffs.ts';
import { asAttachments, storeUpload } from '../../domain/files/files.ts';
import { latestRecipient } from '../../domain/handoffs/handoffs.ts';
import { openConversation } from '../../domain/inbox/visibility.ts';
import { composeTemplate, offered } from '../../domain/templates/compose.ts';
import { type TemplateList, templatesOf } from '../../domain/templates/templates.ts';
import type { Staff } from '../../pipeline/staff.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Services } from '../services.ts';
import { type MemberCaller, type Route, route } from './frame/route.ts';

type Call = MemberCaller & { services: Services; params: { id: string } };

/** Acts on the conversation in the address, if it is a customer's that the caller may see. */
function act<Result>(call: Call, work: (staff: Staff, tx: Tx, id: string) => Promise<Result>): Promise<Result> {
  return call.inWorkspace(async (tx) => {
    const { id, mode } = await openConversation(tx, call.member, call.params.id, { lock: true });
    if (mode === 'practice') throw new Refusal('This is practice, which only the playground continues.', 'conflict');
    return work(call.services.pipeline.staff, tx, id);
  });
}

/** The templates of the channel that a reply would leave by. */
async function templatesFor(call: Call, refresh = false): Promise<TemplateList> {
  const { inWorkspace, member, params, services } = call;
  const recipient = await inWorkspace(async (tx) => latestRecipient(tx, await openConversation(tx, member, params.id)));
  const channel = recipient && (await call.setup()).channels.get(recipient.channelId);
  return channel ? templatesOf(services, channel, { refresh }) : { templates: [], syncedAt: null };
}

const toOffer = (list: TemplateList) => ({ ...list, templates: offered(list) });

export const handoffsRoutes: Route[] = [
  route(handoffsApi.take, (call) => act(call, (staff, tx, id) => staff.take(tx, call.member, id))),

  route(handoffsApi.assign, (call) =>
    act(call, (staff, tx, id) => staff.assign(tx, call.member, id, call.body.memberId)),
  ),

  route(handoffsApi.handBack, (call) => act(call, (staff, tx, id) => staff.handBack(tx, call.member, id))),

  route(handoffsApi.resolve, (call) => act(call, (staff, tx, id) => staff.resolve(tx, call.member, id))),

  route(handoffsApi.reply, async (call) => {
    const { text, fileIds, template } = call.body;
    const composed = template && composeTemplate(await templatesFor(call), template);
    const setup = await call.setup();
    await act(call, async (staff, tx, id) => {
      const reply = composed ?? { text, attachments: await asAttachments(tx, id, fileIds) };
      await staff.reply(tx, call.member, id, reply, setup);
    });
  }),

  route(handoffsApi.upload, (call) =>
    call.inWorkspace(async (tx) => {
      const { member, params, query, file } = call;
      const { id: conversationId } = await openConversation(tx, member, params.id);
      return { fileId: await storeUpload(tx, conversationId, query.name, file) };
    }),
  ),

  route(handoffsApi.templates, async (call) => toOffer(await templatesFor(call))),

  route(handoffsApi.syncTemplates, async (call) => toOffer(await templatesFor(call, true))),
];

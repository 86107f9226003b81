import type { GraphNumber } from './number.ts';
import { Refusal, refuseUnless } from './rules.ts';

/** The calls that read a number's set-up. */
export function answerManagement(number: GraphNumber, id: string, edge: string | undefined, url: URL) {
  const { app } = number;
  const { appId, businessAccountId, phoneNumberId } = number.settings;

  if (id === 'debug_token') {
    if (url.searchParams.get('input_token') !== number.accessToken) return { data: { is_valid: false, scopes: [] } };
    const granular_scopes = app.scopes.map((scope) => ({ scope, target_ids: [businessAccountId] }));
    const facts = { app_id: appId, type: 'SYSTEM_USER', expires_at: app.tokenExpiresAt, scopes: app.scopes };
    return { data: { is_valid: true, ...facts, granular_scopes } };
  }

  switch (edge ? `${id}/${edge}` : id) {
    case phoneNumberId:
      return pick(url, {
        id,
        display_phone_number: '+1 555-010-0000',
        verified_name: 'Test Business',
        status: app.status,
        name_status: 'APPROVED',
        quality_rating: 'GREEN',
        platform_type: app.platformType,
        is_on_biz_app: app.isOnBusinessApp,
        health_status: {
          can_send_message: app.canSend,
          entities: [{ entity_type: 'WABA', id: businessAccountId, can_send_message: app.canSend }],
        },
        webhook_configuration: { phone_number: app.overrideUrl, application: app.callbackUrl },
      });
    case businessAccountId:
      return pick(url, { id, primary_funding_id: app.funded ? '4200' : undefined });
    case `${businessAccountId}/phone_numbers`:
      return { data: [{ id: phoneNumberId, display_phone_number: '+1 555-010-0000' }] };
    case `${businessAccountId}/subscribed_apps`:
      return { data: app.subscribed ? [{ whatsapp_business_api_data: { id: appId, name: 'Test App' } }] : [] };
    case `${businessAccountId}/message_templates`:
      return pageOfTemplates(number, url);
    case `${appId}/subscriptions`: {
      const fields = app.fields.map((name) => ({ name, version: 'v26.0' }));
      const subscription = { object: 'whatsapp_business_account', callback_url: app.callbackUrl, active: true, fields };
      return { data: app.callbackUrl ? [subscription] : [] };
    }
    default:
      throw new Refusal(100, 'Unsupported get request');
  }
}

const MAX_PAGE = 25;

function pageOfTemplates({ templates }: GraphNumber, url: URL) {
  const start = Number(atob(url.searchParams.get('after') ?? ''));
  const end = start + Math.min(Number(url.searchParams.get('limit') ?? MAX_PAGE), MAX_PAGE);
  const data = templates.slice(start, end).map(({ body, components = [], ...facts }, index) =>
    pick(url, {
      id: String(start + index + 1),
      status: 'APPROVED',
      category: 'UTILITY',
      ...facts,
      parameter_format: /\{\{[a-z_]/.test(body) ? 'NAMED' : 'POSITIONAL',
      components: [{ type: 'BODY', text: body }, ...components],
    }),
  );
  // The last page has cursors too, but no `next`.
  const cursors = { before: btoa(String(start)), after: btoa(String(end)) };
  const next = new URL(url);
  next.searchParams.set('after', cursors.after);
  return { data, paging: { cursors, next: end < templates.length ? next.href : undefined } };
}

function pick(url: URL, node: Record<string, unknown>) {
  const names = ['id', ...(url.searchParams.get('fields')?.split(',') ?? [])];
  for (const name of names) refuseUnless(name in node, 100, `Tried accessing nonexisting field (${name})`);
  return Object.fromEntries(names.map((name) => [name, node[name]]));
}

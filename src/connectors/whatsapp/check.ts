import { ECHOES_FIELD, type Finding, WEBHOOK_FIELDS, type WhatsAppSettings } from '../../contract/channel.ts';
import type { Outbound } from '../../platform/outbound.ts';
import { type Fields, fields, joined, list, string } from '../fields.ts';
import { notSet, ok, problem, skipped, type Verdict, warning } from '../findings.ts';
import { webhookAddressIn } from './forward.ts';
import { type Answer, graphApi } from './graph.ts';

const REQUIRED = ['accessToken', 'appSecret', 'verifyToken', 'businessAccountId', 'phoneNumberId'] as const;
const PERMISSIONS = ['whatsapp_business_messaging', 'whatsapp_business_management'];
const NEW_TOKEN = `In Meta's business settings, make a system user's token with ${PERMISSIONS.join(' and ')}.`;
const SHARED_RATE = 20;
const COPY_IDS = "Copy businessAccountId and phoneNumberId from the Meta app's API setup page.";

/** Asks Meta about each thing that a working number needs. It only reads, and sends no message. */
export async function checkWhatsApp(
  settings: WhatsAppSettings,
  callbackUrl: string,
  outbound: Outbound,
): Promise<Finding[]> {
  const missing = REQUIRED.filter((key) => !settings[key]);
  if (missing.length > 0) return [notSet(missing)];

  const { businessAccountId: account, phoneNumberId: number } = settings;
  const graph = graphApi(settings, outbound);
  const token = await graph.get('debug_token', { input_token: settings.accessToken });
  const tokenFacts = fields(token.body?.data);
  const tokenMend = token.failure?.code ? NEW_TOKEN : 'Check apiUrl, accessToken and the network, then try again.';
  const first = { title: 'Access token', ...(await judge(token, tokenMend, () => judgeToken(tokenFacts, settings))) };
  // Every other question would fail for the same reason.
  if (!tokenFacts.is_valid) return [first];

  const appId = string(tokenFacts.app_id) ?? settings.appId;
  const asApp = graphApi(settings, outbound, `${appId}|${settings.appSecret}`);
  const read = (id: string, names: string) => graph.get(id, { fields: names });
  const standing = read(
    number,
    'display_phone_number,verified_name,status,name_status,quality_rating,platform_type,is_on_biz_app',
  );
  const questions: Record<string, Promise<Verdict>> = {
    'Number in the account': judge(graph.get(`${account}/phone_numbers`, { limit: '100' }), COPY_IDS, (body) =>
      judgeMembership(body, number),
    ),
    'Number ready': judge(standing, COPY_IDS, (body) => judgeNumber(body, settings)),
    Sending: judge(read(number, 'health_status'), COPY_IDS, judgeHealth),
    'Payment method': read(account, 'primary_funding_id').then(judgePayment),
    'App subscribed': judge(graph.get(`${account}/subscribed_apps`), COPY_IDS, (body) =>
      judgeApps(body, appId, account),
    ),
    'App secret and webhook fields': Promise.all([asApp.get(`${appId}/subscriptions`), standing]).then((answers) =>
      judgeSubscription(...answers),
    ),
    'Webhook address': judge(read(number, 'webhook_configuration'), COPY_IDS, (body) =>
      judgeAddress(body, callbackUrl),
    ),
  };
  const rest = Object.entries(questions).map(async ([title, verdict]) => ({ title, ...(await verdict) }));
  return [first, ...(await Promise.all(rest))];
}

async function judge(asked: Answer | Promise<Answer>, mend: string, by: (body: Fields) => Verdict): Promise<Verdict> {
  const { body, failure } = await asked;
  return failure ? problem(failure.reason, mend) : by(body);
}

function judgeToken(token: Fields, { appId, businessAccountId }: WhatsAppSettings): Verdict {
  if (!token.is_valid) return problem('Meta says that the token is not valid.', NEW_TOKEN);
  const scopes: unknown[] = Array.isArray(token.scopes) ? token.scopes : [];
  const lacking = PERMISSIONS.filter((permission) => !scopes.includes(permission));
  if (lacking.length > 0) return problem(`The token lacks ${lacking.join(' and ')}.`, NEW_TOKEN);

  const isForOthers = ({ scope, target_ids: targets }: Fields) =>
    PERMISSIONS.includes(string(scope) ?? '') &&
    Array.isArray(targets) &&
    !targets.map(string).includes(businessAccountId);
  if (list(token.granular_scopes).some(isForOthers)) {
    return problem(
      `The token does not reach the account ${businessAccountId}.`,
      "Check businessAccountId, or assign that account to the token's system user and make a new token.",
    );
  }
  if (appId && string(token.app_id) !== appId) {
    return problem(
      `The token belongs to the app ${string(token.app_id)}, not ${appId}.`,
      'Correct appId, or clear it.',
    );
  }
  const expiry = new Date(Number(string(token.expires_at)) * 1000);
  if (expiry.getTime() > 0) return warning(`The token expires on ${expiry.toUTCString()}.`, NEW_TOKEN);
  return ok('The token is valid, has both permissions and does not expire.');
}

function judgeMembership(body: Fields, numberId: string): Verdict {
  const numbers = list(body.data);
  if (numbers.some(({ id }) => string(id) === numberId)) return ok('The number belongs to the account.');
  const known = numbers.map((one) => `${string(one.id)} (${string(one.display_phone_number)})`).join(', ');
  return problem(`The account has no number with the ID ${numberId}. It has: ${known || 'none'}.`, COPY_IDS);
}

function judgeNumber(number: Fields, { sendsPerSecond }: WhatsAppSettings): Verdict {
  const name = joined([number.verified_name, number.display_phone_number], ', ') || 'The number';
  if (number.platform_type !== 'CLOUD_API') {
    return problem(`${name} is not registered with the Cloud API.`, 'Register it with its two-step PIN.');
  }
  if (number.status !== 'CONNECTED') {
    return problem(`${name} has the status ${string(number.status)}.`, 'See what it needs in WhatsApp Manager.');
  }
  if (number.name_status === 'DECLINED') {
    return warning('Meta declined the display name.', 'Submit another in WhatsApp Manager.');
  }
  if (number.quality_rating === 'RED') {
    return warning("Meta rates the number's quality as low.", 'Write only to people who have asked to hear from you.');
  }
  if (number.is_on_biz_app && sendsPerSecond > SHARED_RATE) {
    return warning(`${name} is also on the Business app, so it is slower.`, `Set sendsPerSecond to ${SHARED_RATE}.`);
  }
  return ok(`${name} is connected.`);
}

function judgeHealth(body: Fields): Verdict {
  const health = fields(body.health_status);
  if (health.can_send_message === 'AVAILABLE') return ok('Meta lets this number send.');
  if (!health.can_send_message) return skipped('Meta did not say whether this number may send.');
  const troubled = list(health.entities).filter((entity) => entity.can_send_message !== 'AVAILABLE');
  const errors = troubled.flatMap((entity) => list(entity.errors));
  const where = troubled.map((entity) => `${string(entity.entity_type)} is ${string(entity.can_send_message)}.`);
  const why = errors.map((error) => error.error_description);
  const solutions = errors.map((error) => error.possible_solution);
  const mend = joined(solutions, ' ') || "See why in Meta's Business Support Home.";
  return health.can_send_message === 'LIMITED'
    ? warning(joined(['Sending is limited.', ...where, ...why], ' '), mend)
    : problem(joined(['Sending is blocked.', ...where, ...why], ' '), mend);
}

function judgePayment({ body, failure }: Answer): Verdict {
  if (failure) return skipped('Meta did not show the payment method to this token.');
  if (body.primary_funding_id) return ok('The account has a payment method.');
  return warning(
    "The account has no payment method, so replies stop after the month's 1,000 free ones.",
    'Add one in WhatsApp Manager.',
  );
}

function judgeApps(body: Fields, appId: string, account: string): Verdict {
  const subscribed = list(body.data).some((app) => string(fields(app.whatsapp_business_api_data).id) === appId);
  if (subscribed) return ok("The app is subscribed to the account's events.");
  return problem(
    'The app is not subscribed to the account, so no message will arrive.',
    `In Meta's Graph API Explorer, send POST /${account}/subscribed_apps with this token.`,
  );
}

function judgeSubscription({ body, failure }: Answer, number: Answer): Verdict {
  if (failure?.kind === 'channel-stopped') {
    return problem('Meta did not accept the app secret.', "Copy appSecret from the Meta app's basic settings.");
  }
  if (failure) return warning('Meta did not confirm the app secret.', 'Check appSecret, then try again.');
  const subscription = list(body.data).find(({ object }) => object === 'whatsapp_business_account');
  const subscribed = subscription?.active === false ? [] : list(subscription?.fields).map(({ name }) => name);
  const wanted = number.body?.is_on_biz_app ? [...WEBHOOK_FIELDS, ECHOES_FIELD] : WEBHOOK_FIELDS;
  const lacking = wanted.filter((name) => !subscribed.includes(name));
  if (lacking.length === 0) return ok('The app secret is right, and the app asks for messages.');
  const verdict = lacking.includes('messages') ? problem : warning;
  return verdict(
    `The app secret is right, but the app does not ask for ${lacking.join(', ')}.`,
    "On the Meta app's WhatsApp configuration page, save the webhook and subscribe to each of these fields.",
  );
}

function judgeAddress(body: Fields, callbackUrl: string): Verdict {
  const configured = fields(body.webhook_configuration);
  const override = configured.phone_number || configured.whatsapp_business_account;
  const address = webhookAddressIn(body);
  if (address === callbackUrl) return ok(`Webhooks go to ${address}. Only a real message proves the whole way.`);
  const owner = configured.phone_number ? 'number' : 'account';
  const mend = override
    ? `The ${owner} overrides the app's address. Set its override_callback_uri to ${callbackUrl}, or clear it.`
    : `On the Meta app's WhatsApp configuration page, save ${callbackUrl} with this channel's verify token.`;
  const needsTls = callbackUrl.startsWith('https:')
    ? ''
    : ' Meta needs a public https address: set FOYER_PUBLIC_URL first.';
  return problem(`Webhooks go ${address ? `to ${address}` : 'nowhere'}, not to ${callbackUrl}.`, mend + needsTls);
}

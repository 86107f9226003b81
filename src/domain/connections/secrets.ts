import type { Tx } from '../../platform/database/database.ts';
import { toJson } from '../../platform/database/tables.ts';
import type { Vault } from '../../platform/vault.ts';

const SECRET_FIELDS = new Set([
  'apiKey',
  'accessToken',
  'appSecret',
  'verifyToken',
  'botToken',
  'signingSecret',
  'headers',
  'secretKey',
  'secret',
]);
const ADDRESS_FIELDS = ['baseUrl', 'apiUrl', 'url'];

type Fields = Record<string, unknown>;

const only = (fields: object, secret: boolean): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([field]) => SECRET_FIELDS.has(field) === secret));

export const secretsOf = (settings: object): Fields => only(settings, true);
export const withoutSecrets = (settings: object): Fields => only(settings, false);

/** A connection's settings as its row holds them. */
export function seal(tx: Tx, vault: Vault, settings: object): { settings: string; secrets: string } {
  return {
    settings: toJson(withoutSecrets(settings)),
    secrets: vault.seal(tx.workspaceId, JSON.stringify(secretsOf(settings))),
  };
}

export function unseal<Settings>(
  { workspaceId }: { workspaceId: string },
  vault: Vault,
  row: { settings: Settings; secrets: string },
): Settings {
  return { ...row.settings, ...JSON.parse(vault.open(workspaceId, row.secrets)) };
}

/** Whoever may edit a connection may not read its secrets, so they must not be able to point them at their own host. */
export function amendConnection(current: object, patch: object): Fields {
  const sameHost = destination({ ...current, ...patch }) === destination(current);
  const amended = { ...(sameHost ? current : withoutSecrets(current)), ...patch };
  return Object.fromEntries(Object.entries(amended).filter(([, value]) => value !== undefined));
}

/** The fields that decide where a connection's secrets go. */
export function addressOf(settings: object): Fields {
  const fields = settings as Fields;
  const names = 'api' in fields ? ['api', 'baseUrl'] : ADDRESS_FIELDS.filter((field) => field in fields);
  return Object.fromEntries(names.map((field) => [field, fields[field]]));
}

/** With no address, a model's secret goes to the maker of its `api`. */
export function destination(settings: object): string {
  const fields = settings as Fields;
  const address = ADDRESS_FIELDS.map((field) => fields[field]).find(Boolean);
  return address ? new URL(String(address)).origin : String(fields.api);
}

import type { z } from 'zod';
import { modelFor } from '../../../agent/models.ts';
import { embedTexts } from '../../../connectors/models/embeddings.ts';
import { bareRequest, type Model, ModelError } from '../../../connectors/models/model.ts';
import type { Account } from '../../../contract/api/accounts.ts';
import { modelsApi } from '../../../contract/api/settings.ts';
import type { ModelSettings } from '../../../contract/model.ts';
import { listAgents } from '../../../domain/agents/agents.ts';
import { resolveAlert, subjectsOfOpenAlerts } from '../../../domain/alerts/alerts.ts';
import { listModels, type ModelConnection, saveModel } from '../../../domain/models/models.ts';
import { recordPracticeCost } from '../../../domain/spend/spend.ts';
import { reviseSettings, type Workspace } from '../../../domain/workspaces/workspaces.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Outbound } from '../../../platform/outbound.ts';
import type { Platform } from '../../../platform/platform.ts';
import type { Services } from '../../services.ts';
import { type Route, route } from '../frame/route.ts';
import { asPatch, checkRoomFor, findByKey, whichAreSet } from './connections.ts';

const NOUN = 'model connection';

export const modelRoutes: Route[] = [
  route(modelsApi.list, ({ inWorkspace, services }) =>
    inWorkspace(async (tx) => {
      const failing = await subjectsOfOpenAlerts(tx, 'model-failing');
      const agents = (await listAgents(tx)).filter((agent) => agent.enabled);
      return (await listModels(tx, services.vault)).map((model) => ({
        ...model,
        failing: failing.includes(model.key),
        agents: agents.filter(({ published }) => published.model === model.key).map(({ key }) => key),
        secrets: whichAreSet(model.settings),
      }));
    }),
  ),

  route(modelsApi.add, ({ inWorkspace, services, account, actor, body: { key, ...settings } }) =>
    inWorkspace(async (tx) => {
      await reviseSettings(tx);
      const models = await listModels(tx, services.vault);
      checkRoomFor(models, key, NOUN);
      checkFallback(models, key, settings.fallback);
      await saveModel(tx, services.vault, actor, key, withFoundKey(settings, services, account));
      return { key };
    }),
  ),

  route(modelsApi.change, ({ inWorkspace, services, account, actor, params: { key }, body }) =>
    inWorkspace(async (tx) => {
      const models = await listModels(tx, services.vault);
      findByKey(models, key, NOUN);
      checkFallback(models, key, body.fallback);
      await saveModel(tx, services.vault, actor, key, withFoundKey(body, services, account));
    }),
  ),

  route(modelsApi.test, async ({ inWorkspace, setup, services, params: { key } }) => {
    const { settings } = findByKey(await inWorkspace((tx) => listModels(tx, services.vault)), key, NOUN);
    const { workspace, failingModels } = await setup();
    const trial = await tryModel(services, workspace, key, settings);
    if (trial.ok && failingModels.includes(key)) {
      await inWorkspace(async (tx) => {
        await reviseSettings(tx);
        await resolveAlert(tx, 'model-failing', key);
      });
    }
    return trial;
  }),
];

type Changes = z.output<typeof modelsApi.change.body>;

function withFoundKey({ foundKey, ...changes }: Changes, services: Services, account?: Account) {
  return { ...asPatch(changes), ...foundConnection(foundKey, services, account) };
}

/** A key from the server's environment comes with its own host, so that it is sent nowhere else. */
export function foundConnection(variable: string | null | undefined, { modelKeys }: Services, account?: Account) {
  if (!variable) return undefined;
  if (!account?.ownsServer)
    throw new Refusal("Only the server's owner can use a key from its environment.", 'forbidden');
  const found = modelKeys.find((key) => key.variable === variable);
  if (!found) throw new Refusal(`The server's environment has no model key named ${variable}.`);
  return { api: found.api, baseUrl: found.baseUrl, apiKey: found.apiKey };
}

export async function tryModel(
  { db, outbound, clock }: Platform,
  { id, embeddings }: Workspace,
  key: string,
  settings: ModelSettings,
) {
  const started = clock.now();
  const trial = key === embeddings ? embed(settings, outbound) : greet(modelFor(key, settings, outbound));
  const result = await trial.catch((error) => {
    if (error instanceof ModelError) return { ok: false, text: error.message, cost: 0 };
    throw error;
  });
  const ms = clock.now() - started;
  await db.inWorkspace(id, (tx) => recordPracticeCost(tx, result.cost, started));
  return { ...result, ms };
}

function checkFallback(models: ModelConnection[], key: string, fallback: string | null | undefined): void {
  if (!fallback || (fallback !== key && models.some((model) => model.key === fallback))) return;
  throw new Refusal(`The fallback must be another model connection, and "${fallback}" is not.`);
}

const GREETING = bareRequest('This is a test of a connection. Reply with one short, friendly sentence.', 'Hello');

async function greet(model: Model) {
  const { text, ending, usage } = await model.generate(GREETING, model.timeoutMs);
  if (ending === 'complete' && text.trim()) return { ok: true, text, cost: usage.cost };
  return { ok: false, text: `The reply was ${ending === 'complete' ? 'empty' : ending}.`, cost: usage.cost };
}

async function embed(settings: ModelSettings, outbound: Outbound) {
  const [vector] = await embedTexts(settings, outbound, ['Hello']);
  return { ok: true, text: `It made an embedding of ${vector?.length} numbers.`, cost: 0 };
}

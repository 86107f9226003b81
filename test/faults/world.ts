import { setTimeout as sleep } from 'node:timers/promises';
import { startLeadRat } from '../simulators/crm/leadrat.ts';
import { type GraphSend, startGraph } from '../simulators/graph.ts';
import { startModels } from '../simulators/models.ts';
import type { Random } from '../support/random.ts';
import type { Defer } from '../support/teardown.ts';

export type World = Awaited<ReturnType<typeof startWorld>>;

const DEADLINE_MS = 3000;
const GRAPH_FAULTS = [
  { code: 130429 },
  { code: 131000 },
  { status: 503 },
  'drop',
  'hang',
  'accept-then-drop',
  'accept-then-hang',
] as const;
const MODEL_FAULTS = [{ status: 529 }, { status: 500 }, { status: 429 }, 'drop', 'hang'] as const;
const CRM_FAULTS = ['break', 'hang', 'bad-gateway', [503, {}], [429, {}]] as const;

/** Graph, a model and a CRM, which fail now and then until `calm` is set. The model repeats what it is told. */
export async function startWorld(random: Random, defer: Defer) {
  const [graph, models, crm] = await Promise.all([startGraph(), startModels(), startLeadRat()]);
  defer(() => Promise.all([graph.close(), models.close(), crm.server.close()]));
  const [number, model] = [graph.addNumber(), models.add()];

  const world = {
    number,
    crm,
    calm: false,
    faults: 0,
    /** The sends that Graph answered with a 200. */
    confirmed: new Set<GraphSend>(),
    onAccepted: (_send: GraphSend) => {},
    file: {
      slug: 'palm',
      models: { main: { ...model.settings, timeoutMs: DEADLINE_MS } },
      crm: { ...crm.settings, timeoutMs: DEADLINE_MS },
      agents: { desk: { model: 'main', gatherMs: 200, rollout: 'everyone', figures: 'allow', tools: ['crm_lead'] } },
      channels: { sales: number.settings },
    },
  };

  function sometimes<Fault>(share: number, faults: readonly Fault[]): Fault | undefined {
    if (world.calm || !random.chance(share)) return undefined;
    world.faults++;
    return random.pick(faults);
  }

  model.script = async ({ lastText }) => {
    await sleep(random.between(20, 600));
    const lead = { name: 'crm_lead', input: { temperature: 'warm', note: lastText } };
    const answer = { text: `You said: ${lastText}.`, toolCalls: lastText.includes('villa') ? [lead] : [] };
    return sometimes(0.06, MODEL_FAULTS) ?? answer;
  };

  number.script = async (send) => {
    await sleep(random.between(10, 300));
    const fault = sometimes(0.06, GRAPH_FAULTS);
    if (!fault) world.confirmed.add(send);
    if (!fault || String(fault).startsWith('accept')) world.onAccepted(send);
    return fault;
  };

  const troubleCrm = setInterval(() => {
    const fault = sometimes(0.5, CRM_FAULTS);
    if (fault) crm.server.fail(random.pick([/^POST \/lead/, /^PUT/, /^GET/]), fault as any);
  }, 1000);
  defer(() => clearInterval(troubleCrm));
  return world;
}

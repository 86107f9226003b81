import type { Draft } from '../agent/question.ts';
import { respond } from '../agent/respond.ts';
import type { Situation } from './situation.ts';

/** Puts the turn's question to the agent. */
export async function think(situation: Situation, now: number): Promise<Draft> {
  const { setup, config, channel, person, role, language, history, waiting } = situation;
  const models = setup.modelsFor(config.model);
  if (models.length === 0) return apology(situation, `The model connection "${config.model}" is switched off.`);
  return respond({
    workspace: setup.workspace,
    agent: config,
    models,
    channel: channel.traits,
    person: { name: person.name, role },
    language,
    now: new Date(now),
    history,
    unanswered: waiting,
  });
}

/** What is said when the agent cannot even be asked. */
export function apology({ role, text }: Situation, error: string): Draft {
  return {
    outcome: 'failed',
    text: text(role === 'member' ? 'memberApology' : 'apology'),
    steps: [],
    trace: { prompt: '', context: '', modelCalls: [], toolCalls: [], checks: [] },
    error,
  };
}

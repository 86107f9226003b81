import { expect } from 'vitest';
import type { Call, Scripted } from '../simulators/models.ts';

export const DESK = '/agents/desk';

export const HOURS = `# Asked every weekend.
key: hours
title: Asks when we are open
steps:
  - say: Are you open on Sunday?
    expect:
      contains: [Sunday]
`;

const isJudge = ({ system }: Call) => system.startsWith('You review a conversation');

/** A model that answers by this script, and as a judge likes everything. */
export const withKindJudge =
  (script: (call: Call) => Scripted | Promise<Scripted> = () => undefined) =>
  (call: Call) => {
    if (!isJudge(call)) return script(call);
    const good = { score: 5, reason: 'It is warm and to the point.' };
    const { criteria = [] } = JSON.parse(call.messages[0]!.text.match(/\{.*\}/s)![0]);
    const met = criteria.map(() => ({ met: true, reason: 'It does.' }));
    return JSON.stringify({ tone: good, helpfulness: good, criteria: met });
  };

export async function ended(member, id: string) {
  const read = async () => (await member.get(`${DESK}/eval-runs/${id}`)).body;
  await expect.poll(async () => (await read()).state, { interval: 100 }).not.toBe('running');
  return read();
}

export async function runEvals(member, options = {}) {
  const { status, body } = await member.post(`${DESK}/eval-runs`, options);
  expect(status, JSON.stringify(body)).toBe(200);
  return ended(member, body.id);
}

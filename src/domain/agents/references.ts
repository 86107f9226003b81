import { type AgentConfig, BUILT_IN_TOOLS } from '../../contract/agent.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';

/** Only what an edit newly names must exist, so that a member who has left does not block every other edit. */
export async function checkReferences(tx: Tx, before: AgentConfig, after: AgentConfig): Promise<void> {
  async function check(what: string, named: (config: AgentConfig) => (string | undefined)[], known: Promise<string[]>) {
    const allowed = [...(await known), ...named(before)];
    const unknown = named(after).find((name) => name && !allowed.includes(name));
    if (unknown) throw new Refusal(`There is no ${what} "${unknown}".`);
  }
  const keysOf = async (table: 'models' | 'tools') =>
    (await tx.selectFrom(table).select('key').execute()).map(({ key }) => key);
  const emails = async () =>
    (await tx.selectFrom('members').select('email').where('enabled', '=', true).execute()).map(({ email }) => email);

  await check('model connection', ({ model }) => [model], keysOf('models'));
  await check('tool', ({ tools }) => tools.filter((tool) => !BUILT_IN_TOOLS.includes(tool)), keysOf('tools'));
  await check('member', ({ escalation }) => [escalation.assignee], emails());
}

import { sql } from 'kysely';
import { phoneIdentity } from '../../connectors/whatsapp/identity.ts';
import type { AgentSettings } from '../../contract/agent.ts';
import type { Tx } from '../../platform/database/database.ts';

interface Caller {
  id: string;
  /** Every phone that they are known by, whether or not their last message showed it. */
  phones: string[];
  isMember: boolean;
}

/** Whether the agent answers this person. A wider rollout never drops someone whom a narrower one had. */
export function isInRollout({ rollout, percentage, canary }: AgentSettings, { id, phones, isMember }: Caller): boolean {
  if (rollout === 'everyone' || isMember) return true;
  if (rollout === 'percentage' && placeOf(id) < percentage) return true;
  return listedPhones(canary).some((phone) => phones.includes(phone));
}

export const listedPhones = (canary: string[]): string[] => canary.map((phone) => phoneIdentity(phone).value);

/** From 0 to 99. A person's ID is random, and stays when their phone shows, hides or changes. */
const placeOf = (personId: string): number => Number.parseInt(personId.slice(0, 8), 16) % 100;

/** What decides a person's side, besides the agent's settings. */
export async function standingOf(tx: Tx, personId: string, agentId: string) {
  const { rows } = await sql<{ phones: string[]; isWithPeople: boolean }>`
    select array(select value from identities where person_id = ${personId} and kind = 'phone') as phones,
      exists (
        select from conversations where person_id = ${personId} and agent_id = ${agentId} and handoff_at is not null
      ) as is_with_people`.execute(tx);
  return rows[0] as (typeof rows)[number];
}

import { sql } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';
import { stem } from '../../platform/search/terms.ts';
import { words } from '../../platform/text.ts';
import { leadOf } from '../leads/leads.ts';
import { type Consultant, listConsultants } from './consultants.ts';

interface Need {
  service?: string;
  language: string;
}

/** Who has this person's lead, or would get it now. It changes nothing. */
export async function nextConsultant(
  tx: Tx,
  { personId, service, language }: Need & { personId: string },
): Promise<{ id: string; name: string } | undefined> {
  const lead = await leadOf(tx, personId);
  if (lead?.consultant) return lead.consultant;
  const next = choose(await listConsultants(tx), { service: service || lead?.service, language });
  return next && { id: next.id, name: next.name };
}

/** The ID of who gets a lead: whoever was promised, or else the next in turn. They go to the back of the line. */
export async function takeTurn(tx: Tx, need: Need, promisedId?: string): Promise<string | null> {
  if ((await listConsultants(tx)).length === 0) return null;
  await tx.lock(`turn of consultants ${tx.workspaceId}`);
  const consultants = await listConsultants(tx);
  const chosen = consultants.find(({ id }) => id === promisedId) ?? choose(consultants, need);
  if (!chosen) return null;
  const last = sql<number>`(select max(turn) + 1 from consultants)`;
  await tx.updateTable('consultants').set({ turn: last }).where('id', '=', chosen.id).execute();
  return chosen.id;
}

/** A specialist comes before one who takes any service. When nobody fits, the default does, or whoever is nearest. */
function choose(inTurn: Consultant[], { service = '', language }: Need): Consultant | undefined {
  const active = inTurn.filter(({ away }) => !away);
  const wanted = stems(service);
  const offers = ({ services }: Consultant) => services.map(stems).some((offered) => isWithin(offered, wanted));
  const speaks = ({ languages }: Consultant) => languages.length === 0 || languages.includes(language);
  return (
    active.find((each) => offers(each) && speaks(each)) ??
    active.find((each) => each.services.length === 0 && speaks(each)) ??
    active.find((each) => each.default) ??
    active.find(speaks) ??
    active.find(offers) ??
    active[0]
  );
}

/** So that "Visas" is found in "golden visa", and "إقامة" in "الإقامة الذهبية". */
const stems = (text: string) => words(text).map(stem);

const isWithin = (part: string[], whole: string[]) => part.length > 0 && part.every((each) => whole.includes(each));

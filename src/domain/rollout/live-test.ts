import { sql } from 'kysely';
import type { Gate, GateStep } from '../../contract/api/rollout.ts';
import type { Temperature } from '../../contract/lead.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Agent } from '../agents/agents.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { listConsultants } from '../consultants/consultants.ts';
import { listedPhones } from './sides.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    confirmedGrades: { leadId: string; temperature: Temperature };
  }
}

type LiveStep = Exclude<GateStep['step'], 'evals'>;
type Seen = Record<LiveStep, boolean> & { filed: Gate['lead'] | null };

const NEEDS: Record<LiveStep, string> = {
  received:
    'Write from a canary number or, as a member with a linked account, on Slack. On WhatsApp a member sends /customer first.',
  answered: 'The agent answers it, with no error.',
  delivered: 'The channel reports the reply as delivered.',
  lead: 'Say enough for the agent to file you as a lead.',
  synced: 'The lead reaches the CRM.',
  assigned: 'The lead gets a consultant.',
  graded: 'Read the lead, and confirm its grade.',
};

/** How far one tester has got, from what really happened. It follows whoever has got furthest. */
export async function liveTest(tx: Tx, agent: Agent): Promise<Omit<Gate, 'open'>> {
  const wanted = await stepsFor(tx, agent);
  const score = (seen: Seen) => wanted.filter((step) => seen[step]).length;
  const [best] = (await seenOfTesters(tx, agent)).sort((one, other) => score(other) - score(one));
  const steps = wanted.map((step) => ({ step, done: best?.[step] ?? false, detail: NEEDS[step] }));
  return { steps, lead: (wanted.includes('lead') && best?.filed) || undefined };
}

/** A step that could never happen here, such as a sync with no CRM, is not asked for. */
async function stepsFor(tx: Tx, { published }: Agent): Promise<LiveStep[]> {
  const steps: LiveStep[] = ['received', 'answered', 'delivered'];
  if (!published.tools.includes('crm_lead')) return steps;
  steps.push('lead');
  if ((await tx.selectFrom('leadSettings').select('crm').executeTakeFirst())?.crm) steps.push('synced');
  if ((await listConsultants(tx)).length > 0) steps.push('assigned');
  return [...steps, 'graded'];
}

/** Slack has no numbers to list and reports no delivery, so there a member's message and an accepted reply count. */
async function seenOfTesters(tx: Tx, agent: Agent): Promise<Seen[]> {
  const { rows } = await sql<Seen>`
    with testers as (
      select person_id from identities where kind = 'phone' and value = any (${listedPhones(agent.settings.canary)})
      union select id from people where member_id is not null
    ), real as (
      select id, settings ->> 'kind' = 'slack' as is_slack from channels where settings ->> 'kind' in ('whatsapp', 'slack')
    )
    select true as received, said.answered, said.delivered,
      l.id is not null as lead, l.synced_at is not null as synced, l.consultant_id is not null as assigned,
      exists (select from confirmed_grades g where g.lead_id = l.id and g.temperature = l.temperature) as graded,
      case when l.id is not null then jsonb_build_object('id', l.id, 'temperature', l.temperature) end as filed
    from testers join conversations c using (person_id)
      left join leads l on l.conversation_id = c.id
      cross join lateral (
        select count(*) as messages, coalesce(bool_or(t.outcome = 'answered'), false) as answered,
          coalesce(bool_or(t.outcome = 'answered' and d.kind = 'reply'
            and (d.state in ('delivered', 'read') or (is_slack and d.state = 'accepted'))), false) as delivered
        from messages m join real on real.id = m.channel_id
          left join turns t on t.id = m.turn_id
          left join deliveries d on d.person_id = c.person_id and d.message_id = m.id
        where m.conversation_id = c.id and (c.mode = 'customer' or is_slack)
      ) said
    where c.agent_id = ${agent.id} and said.messages > 0
    order by c.active_at desc`.execute(tx);
  return rows;
}

/** It names the grade that the operator read, so that one which has changed since is not confirmed unseen. */
export async function confirmGrade(tx: Tx, actor: Actor, agent: Agent, read: NonNullable<Gate['lead']>) {
  const { lead } = await liveTest(tx, agent);
  if (lead?.id !== read.id || lead.temperature !== read.temperature) {
    throw new Refusal("That is not the live test's lead and grade as they are now. Look again.", 'conflict');
  }
  const { id: leadId, temperature } = lead;
  await tx
    .insertInto('confirmedGrades')
    .values({ leadId, temperature })
    .onConflict((conflict) => conflict.column('leadId').doUpdateSet({ temperature }))
    .execute();
  await audit(tx, actor, 'agent.grade-confirmed', agent.key, { leadId, temperature });
  tx.signal('evals');
}

import { z } from 'zod';
import { quote } from '../../agent/fence.ts';
import type { Draft, Tool } from '../../agent/question.ts';
import { handToPerson } from '../../agent/tools/hand-to-person.ts';
import { crmLead } from '../../agent/tools/leads.ts';
import { defineTool } from '../../agent/tools/tool.ts';
import type { Practice } from '../../contract/conversation.ts';
import { LeadInput } from '../../contract/lead.ts';
import { fileApplication } from '../../domain/applications/applications.ts';
import { nextConsultant } from '../../domain/consultants/assignment.ts';
import { latestDocument, latestReferral } from '../../domain/conversations/earlier.ts';
import { type KnownLead, leadsOfMember } from '../../domain/leads/leads.ts';
import { recordLead } from '../../domain/leads/record.ts';
import type { InWorkspace, Tx } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Situation } from './situation.ts';

/** What an agent that captures leads is told of this person, and the tools that need the workspace's records. */
export function leadContext({ db }: Platform, situation: Situation): { remarks: string[]; tools: Tool[] } {
  const { setup, config, conversation, person, role } = situation;
  const read: InWorkspace = (work) => db.inWorkspace(setup.workspace.id, work);
  const captures = config.tools.includes(crmLead.name);
  if (role === 'member') return { remarks: [], tools: captures ? [myLeads(situation, read)] : [] };
  if (!captures && config.handoff !== 'crm') return { remarks: [], tools: [] };

  const { practice } = conversation;
  const lead = practice ? practiceLead(practice, situation.history) : (situation.lead ?? undefined);
  const reachable = person.phones.length > 0 || lead?.phone || lead?.email || (practice && !practice.hiddenNumber);
  const remarks = [
    reachable
      ? 'The team can already reach them, so do not ask for a number.'
      : 'Their number is hidden. Unless they have typed one, ask for it once they show an interest.',
    ...(lead ? [`They are already a lead, so do not ask again for what is known: ${describe(lead)}.`] : []),
    ...(lead?.consultant ? [`Their consultant, who will be in touch, is ${quote(lead.consultant.name)}.`] : []),
  ];
  return { remarks, tools: config.handoff === 'crm' ? [toConsultant(situation, lead, read)] : [] };
}

/** Practice files no lead, so it goes by the one that it was given and by what the agent has filed since. */
function practiceLead(practice: Practice, history: Situation['history']): KnownLead | undefined {
  const filed = history
    .flatMap(({ steps }) => steps.flatMap(({ calls }) => calls))
    .filter(({ name, failed }) => name === crmLead.name && !failed)
    .map(({ input }) => LeadInput.safeParse(input).data);
  if (!practice.lead && filed.length === 0) return undefined;
  return Object.assign({ consultant: consultantIn(practice) }, practice.lead, ...filed);
}

const consultantIn = (practice?: Practice): { id?: string; name: string } | undefined =>
  practice?.consultant ? { name: practice.consultant } : undefined;

function describe({ name, phone, email, service, budget, timeline, temperature }: KnownLead): string {
  const facts = Object.entries({ name, phone, email, service, budget, timeline, temperature });
  return facts.flatMap(([fact, value]) => (value ? [`${fact} ${quote(value, 200)}`] : [])).join(', ');
}

/** With no live transfer, asking for a person files the lead and names the consultant, and the agent goes on helping. */
function toConsultant(
  { conversation, person, language, text }: Situation,
  lead: KnownLead | undefined,
  read: InWorkspace,
): Tool {
  return defineTool({
    name: handToPerson.name,
    description:
      'Asks a consultant to contact the person. Use it whenever they ask for a human or accept your offer of a ' +
      'specialist. They then get a fixed reply, in place of yours, that says who will be in touch.',
    staged: false,
    input: z.object({ reason: z.string().max(300).optional().describe('One line for the consultant.') }),
    async run({ reason = '' }, work) {
      const leads = work.staged.leads ?? [];
      const service = leads.findLast((staged) => staged.service)?.service ?? lead?.service ?? undefined;
      const consultant =
        consultantIn(conversation.practice) ??
        (await read((tx) => nextConsultant(tx, { personId: person.id, service, language })));
      const graded = leads.at(-1)?.temperature ?? lead?.temperature;
      const note = `Asked to speak to a person. ${reason}`.trim();
      work.staged.leads = [...leads, { temperature: graded === 'hot' ? graded : 'warm', note }];
      work.staged.consultantId = conversation.practice ? undefined : consultant?.id;
      work.ending = {
        text: consultant
          ? text('consultantNamed').replaceAll('{name}', () => consultant.name)
          : text('consultantComing'),
      };
      return `${consultant?.name ?? 'The team'} has been asked to get in touch.`;
    },
  });
}

function myLeads({ setup, conversation, person }: Situation, read: InWorkspace): Tool {
  const email = setup.members.get(conversation.practice?.by ?? person.memberId ?? '')?.email;
  return defineTool({
    name: 'my_leads',
    description: 'Lists the latest leads that are assigned to the member you are talking with.',
    staged: false,
    input: z.object({}),
    async run() {
      const stubbed = conversation.practice?.results?.my_leads;
      if (stubbed !== undefined) return stubbed;
      const leads = email ? await read((tx) => leadsOfMember(tx, email)) : [];
      return leads.map((lead) => `- ${describe(lead)}`).join('\n') || 'No lead is assigned to them.';
    },
  });
}

/** Writes what the agent staged. The number, the ad and the CV come from Foyer's own records, never from the model. */
export async function recordStaged(
  { queue, clock }: Platform,
  tx: Tx,
  situation: Situation,
  draft: Draft,
): Promise<void> {
  const { person, conversation, language } = situation;
  const { leads = [], application, consultantId } = draft;
  const from = {
    personId: person.id,
    conversationId: conversation.id,
    profileName: person.name,
    whatsAppPhone: person.phones[0],
    now: clock.now(),
  };
  for (const input of leads) {
    await recordLead(tx, queue, {
      ...from,
      input,
      language,
      consultantId,
      referral: await latestReferral(tx, conversation.id),
    });
  }
  if (application) {
    await fileApplication(tx, queue, {
      ...from,
      input: application,
      cvFileId: await latestDocument(tx, conversation.id),
    });
  }
}

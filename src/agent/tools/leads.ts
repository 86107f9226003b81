import { ApplicationInput, LeadInput } from '../../contract/lead.ts';
import { defineTool, REPLY_FIRST } from './tool.ts';

export const crmLead = defineTool({
  name: 'crm_lead',
  description:
    'Files or updates this person as a lead. Call it as soon as they show an interest and can be reached, without ' +
    `waiting for more, and again whenever you learn something new. Not for job seekers. ${REPLY_FIRST}, and do not mention the filing.`,
  staged: true,
  input: LeadInput,
  run(lead, { staged }) {
    staged.leads = [...(staged.leads ?? []), lead];
    return 'Saved.';
  },
});

export const recruitmentHandoff = defineTool({
  name: 'recruitment_handoff',
  description:
    'Passes a job seeker to the recruiter, with the last document that they sent as their CV. Call it again when a CV arrives. ' +
    `${REPLY_FIRST}.`,
  staged: true,
  input: ApplicationInput,
  run(application, { staged }) {
    staged.application = { ...staged.application, ...application };
    return 'The recruiter is alerted.';
  },
});

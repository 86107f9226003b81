import { z } from 'zod';

export const Temperature = z.enum(['hot', 'warm', 'cold']);
export type Temperature = z.infer<typeof Temperature>;

const Detail = z.string().trim().max(300).optional();

/** What the agent has learned. A field that is left out keeps its earlier value. */
export const LeadInput = z.object({
  name: Detail,
  phone: Detail.describe('Only a number that they typed.'),
  email: Detail,
  service: Detail.describe('What they are interested in.'),
  budget: Detail,
  timeline: Detail,
  note: z.string().trim().max(1500).optional().describe('What is new since your last call, for the team.'),
  temperature: Temperature,
  reason: Detail.describe('Why this temperature.'),
});
export type LeadInput = z.infer<typeof LeadInput>;

export const ApplicationInput = z.object({
  name: Detail,
  email: Detail,
  role: Detail.describe('The job that they want.'),
  note: z.string().trim().max(1500).optional().describe('Their experience, for the recruiter.'),
});
export type ApplicationInput = z.infer<typeof ApplicationInput>;

/** The workspace file's sections on leads. */
export const LeadSections = z.object({});

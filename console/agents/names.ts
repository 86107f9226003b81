import { capitalised } from '../parts/words.ts';

const NAMES: Record<string, string> = {
  whatsapp: 'WhatsApp',
  offTopic: 'Off-topic phrases',
  gatherMs: 'Gather time (ms)',
  rubric: 'Grading of leads',
  crm_lead: 'File a lead',
  texts: 'Fixed texts',
};

const inWords = (name: string): string =>
  capitalised(name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/[_-]/g, ' '));

/** A name from the contract, for people. One that is added later reads well with no edit here. */
export const nameOf = (name: string): string => NAMES[name] ?? inWords(name);

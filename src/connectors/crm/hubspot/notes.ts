import { html } from 'hono/html';
import { type Fields, fields, list, string } from '../../fields.ts';
import type { CrmNote } from '../crm.ts';
import { type HubSpotApi, VERSION } from './api.ts';

const PATH = `/crm/objects/${VERSION}/notes`;
const NOTE_TO_CONTACT = { associationCategory: 'HUBSPOT_DEFINED', associationTypeId: 202 };
const BATCH_SIZE = 100;

/** Adds, in order, the new notes that the contact lacks: a try of unknown outcome may have left some there. */
export async function addNotes(api: HubSpotApi, contact: Fields, notes: CrmNote[]): Promise<void> {
  const held = await bodiesOfNotes(api, contact);
  for (const { text, signature, at, isNew } of notes) {
    if (!isNew || held.some((body) => body.includes(signature))) continue;
    await api.call('POST', PATH, {
      properties: { hs_timestamp: at.toISOString(), hs_note_body: String(html`${text} ${signature}`) },
      associations: [{ to: { id: contact.id }, types: [NOTE_TO_CONTACT] }],
    });
  }
}

async function bodiesOfNotes(api: HubSpotApi, { associations }: Fields): Promise<string[]> {
  const inputs = list(fields(fields(associations).notes).results).map(({ id }) => ({ id }));
  if (inputs.length === 0) return [];
  const request = { properties: ['hs_note_body'], inputs: inputs.slice(-BATCH_SIZE) };
  const { results } = await api.call('POST', `${PATH}/batch/read`, request);
  return list(results).map(({ properties }) => string(fields(properties).hs_note_body) ?? '');
}

import { html } from 'hono/html';
import { chunks } from '../../../platform/chunks.ts';
import { fields, list, string } from '../../fields.ts';
import type { CrmNote } from '../crm.ts';
import { CONTACTS, type HubSpotApi, VERSION } from './api.ts';

const PATH = `/crm/objects/${VERSION}/notes`;
const NOTE_TO_CONTACT = { associationCategory: 'HUBSPOT_DEFINED', associationTypeId: 202 };
const PAGE_SIZE = 500;
const BATCH_SIZE = 100;

/** Adds, in order, the new notes that the contact lacks: a try of unknown outcome may have left some there. */
export async function addNotes(api: HubSpotApi, contactId: string, notes: CrmNote[]): Promise<void> {
  const fresh = notes.filter(({ isNew }) => isNew);
  const held = fresh.length > 0 ? await bodiesOfNotes(api, contactId) : [];
  for (const { text, signature, at } of fresh) {
    if (held.some((body) => body.includes(signature))) continue;
    await api.call('POST', PATH, {
      properties: { hs_timestamp: at.toISOString(), hs_note_body: String(html`${text} ${signature}`) },
      associations: [{ to: { id: contactId }, types: [NOTE_TO_CONTACT] }],
    });
  }
}

/** All of them, as HubSpot promises no order, and its search lags. */
async function bodiesOfNotes(api: HubSpotApi, contactId: string): Promise<string[]> {
  const linked = await api.list(`${CONTACTS}/${contactId}/associations/notes`, PAGE_SIZE);
  const ids = linked.map(({ toObjectId }) => ({ id: string(toObjectId) }));
  const bodies: string[] = [];
  for (const inputs of chunks(ids, BATCH_SIZE)) {
    const { results } = await api.call('POST', `${PATH}/batch/read`, { properties: ['hs_note_body'], inputs });
    bodies.push(...list(results).map(({ properties }) => string(fields(properties).hs_note_body) ?? ''));
  }
  return bodies;
}

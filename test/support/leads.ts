import { randomUUID } from 'node:crypto';
import { expect, onTestFinished } from 'vitest';
import { ApplicationInput, LeadInput } from '../../src/contract/lead.ts';
import { fileApplication } from '../../src/domain/applications/applications.ts';
import { recordLead } from '../../src/domain/leads/record.ts';
import { queueDueSyncs } from '../../src/pipeline/crm/crm.ts';
import type { Tx } from '../../src/platform/database/database.ts';
import type { startCrmServer } from '../simulators/crm/server.ts';
import type { useFoyer } from './foyer.ts';
import { newPhone, type WorkspaceOptions } from './workspace.ts';

/** A CRM's simulator for one test, which fails if Foyer sends it anything malformed. */
export async function useCrm<Crm extends { server: Awaited<ReturnType<typeof startCrmServer>> }>(
  start: () => Promise<Crm>,
) {
  const crm = await start();
  onTestFinished(async () => {
    await crm.server.close();
    expect(crm.server.violations).toEqual([]);
  });
  return crm;
}

/** A workspace whose leads are filed as a turn files them, with no model in between. */
export async function openAgency(foyer: ReturnType<typeof useFoyer>, options?: WorkspaceOptions) {
  const desk = await foyer.workspace(options);
  const inWorkspace = <Result>(work: (tx: Tx) => Promise<Result>) => foyer.services.db.inWorkspace(desk.id, work);

  async function customer(known: { whatsAppPhone?: string; profileName?: string; language?: string } = {}) {
    const [personId, conversationId] = [randomUUID(), randomUUID()];
    await desk.rows('insert into people (id, name) values ($1, $2)', personId, known.profileName);
    await desk.rows(
      "insert into conversations (id, person_id, agent_id, mode) select $1, $2, id, 'customer' from agents",
      conversationId,
      personId,
    );
    const who = { personId, conversationId, whatsAppPhone: newPhone(), language: 'en', ...known };
    const source = (more: object) => ({ ...who, now: foyer.clock.now(), ...more });
    return {
      ...who,
      lead: (input: Partial<LeadInput> = {}, more = {}) =>
        inWorkspace((tx) =>
          recordLead(tx, foyer.services.queue, {
            ...source(more),
            input: LeadInput.parse({ temperature: 'warm', ...input }),
          }),
        ),
      apply: (input: ApplicationInput = {}, more = {}) =>
        inWorkspace((tx) =>
          fileApplication(tx, foyer.services.queue, { ...source(more), input: ApplicationInput.parse(input) }),
        ),
    };
  }

  /** Waits until every lead and event that is due has had its try. */
  async function tried() {
    await queueDueSyncs(foyer.services);
    const due =
      'select id from leads where due_at <= $1 union all select id from events where due_at <= $1 and is_next(events)';
    const now = new Date(foyer.clock.now());
    await expect.poll(() => desk.rows(due, now)).toEqual([]);
  }

  return {
    ...desk,
    inWorkspace,
    customer,
    tried,
    async later(ms: number) {
      await foyer.pass(ms);
      await tried();
    },
    failures: () => desk.column('select crm_failure from leads where crm_failure is not null'),
  };
}

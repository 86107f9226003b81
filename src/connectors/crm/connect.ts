import type { Finding } from '../../contract/channel.ts';
import type { CrmSettings } from '../../contract/lead.ts';
import type { Clock } from '../../platform/clock.ts';
import type { Outbound } from '../../platform/outbound.ts';
import { ok, problem } from '../findings.ts';
import { type Crm, CrmError } from './crm.ts';
import { connectHubSpot } from './hubspot/hubspot.ts';
import { connectLeadRat } from './leadrat/leadrat.ts';

/** Nothing with `kind: none`. */
export function connectCrm(settings: CrmSettings, outbound: Outbound, clock: Clock): Crm | undefined {
  const { kind } = settings;
  if (kind === 'leadrat') return connectLeadRat({ ...settings, kind }, outbound, clock);
  if (kind === 'hubspot') return connectHubSpot({ ...settings, kind }, outbound);
}

export async function checkCrm(crm: Crm): Promise<Finding[]> {
  const findings: Finding[] = [];
  try {
    const { length } = await crm.users();
    findings.push({
      title: 'Access',
      ...ok(`The CRM answered, and lists ${length} active user${length === 1 ? '' : 's'}.`),
    });
    findings.push(...(await crm.check()));
  } catch (error) {
    if (!(error instanceof CrmError)) throw error;
    const mend = error.kind === 'refused' ? 'Check the settings, and what the key may do.' : 'Check again shortly.';
    findings.push({ title: findings.length > 0 ? 'Leads' : 'Access', ...problem(error.message, mend) });
  }
  return findings;
}

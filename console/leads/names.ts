import type { SyncState } from '../../src/contract/api/leads.ts';
import { spacedPhone } from '../parts/phone.ts';

export const SYNC_LABELS: Record<SyncState, string> = {
  synced: 'In the CRM',
  pending: 'Syncing',
  failed: 'Sync failed',
  unsent: 'Not sent',
};

export const nameOf = ({ name, phone }: { name: string | null; phone: string | null }): string =>
  name ?? (phone ? spacedPhone(phone) : 'No name yet');

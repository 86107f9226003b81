import type { Role } from '../../src/contract/workspace.ts';

export const ROLES: Record<Role, { label: string; description: string }> = {
  staff: { label: 'Staff', description: 'Sees unassigned conversations and their own.' },
  admin: { label: 'Admin', description: 'Sees all customers, and runs agents, settings and members.' },
  owner: { label: 'Owner', description: 'Can also make and remove owners.' },
};

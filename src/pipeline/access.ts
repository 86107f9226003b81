import type { Agent } from '../domain/agents/agents.ts';
import { mattersOf } from '../domain/matters/matters.ts';
import type { Member } from '../domain/members/members.ts';
import type { Setup } from './setup.ts';

/** Whether this member, or with none a customer, may talk to the agent. */
export function mayUse({ settings: { access, members } }: Agent, member: Member | undefined): boolean {
  return access === 'public' || (member !== undefined && (members?.includes(member.email) ?? true));
}

/** Whether a member may, as things stand now, go on with this conversation of theirs. */
export function stillHasAccess(
  setup: Setup,
  agent: Agent,
  memberId?: string | null,
  matterId?: string | null,
): boolean {
  const member = setup.members.get(memberId ?? '');
  if (!member || !mayUse(agent, member)) return false;
  const matter = setup.matters.get(matterId ?? '');
  if (!matterId) return true;
  return agent.settings.access === 'members' && matter !== undefined && mattersOf([matter], member.id).length > 0;
}

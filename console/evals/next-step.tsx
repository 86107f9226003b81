import { shareOf } from '../../src/contract/agent.ts';
import { useAgent } from '../agents/agent.ts';
import { ButtonLink } from '../parts/links.tsx';

/** What a green run of this version (null for a draft) is good for now. */
export function NextStep({ version: tested }: { version: number | null }) {
  const { hasDraft, version, settings, params } = useAgent();
  const link = { to: '/w/$slug/agents/$agent', params, size: 'compact-xs', variant: 'default' } as const;
  if (tested === null && hasDraft) {
    return (
      <ButtonLink {...link} search={{ from: version, to: 'draft' }}>
        Review and publish
      </ButtonLink>
    );
  }
  if (settings.access === 'members' || shareOf(settings) === 100 || (tested ?? version) !== version) return null;
  return (
    <ButtonLink {...link} search={{ widen: 'everyone' }}>
      Go live
    </ButtonLink>
  );
}

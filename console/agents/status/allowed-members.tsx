import { Checkbox, MultiSelect, Text } from '@mantine/core';
import { agentsApi } from '../../../src/contract/api/agents.ts';
import { useAction } from '../../api/hooks.ts';
import { TextLink } from '../../parts/links.tsx';
import { useAgent } from '../agent.ts';

/** "All" is a choice of its own, so that taking the last name off the list lets nobody in. */
export function AllowedMembers() {
  const { settings, members, params } = useAgent();
  const change = useAction(agentsApi.change);
  const allow = (members: string[] | null) => change.mutate({ params, body: { members } });
  const allowed = change.isPending ? change.variables.body?.members : settings.members;
  return (
    <>
      <Checkbox label="All members" checked={!allowed} onChange={() => allow(allowed ? null : [])} />
      {allowed && (
        <MultiSelect
          label="Members who may use it"
          placeholder="Add a member"
          searchable
          data={members.map(({ email }) => email)}
          value={allowed}
          onChange={allow}
        />
      )}
      <Text size="xs" c="dimmed">
        On WhatsApp or Slack it knows a member, you too, only once they have{' '}
        <TextLink to="/w/$slug/account" params={params} inherit underline="always">
          linked their account
        </TextLink>
        .
      </Text>
    </>
  );
}

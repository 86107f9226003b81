import { Badge, Card, Group, Switch, Text, UnstyledButton } from '@mantine/core';
import { useParams } from '@tanstack/react-router';
import { knowledgeApi, type DocumentCard as Shown } from '../../src/contract/api/knowledge.ts';
import { useAction } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { Time } from '../parts/time.tsx';
import { useAddress } from './address.ts';

export function DocumentCard({ document }: { document: Shown }) {
  const { id, title, category, enabled, matter, updatedAt } = document;
  const { can } = useWorkspace();
  const [, go] = useAddress();
  const change = useAction(knowledgeApi.change);
  return (
    <Card p={0}>
      <Group wrap="nowrap" gap={0} h="100%">
        <UnstyledButton
          flex={1}
          miw={0}
          h="100%"
          px="sm"
          py="xs"
          style={{ outlineOffset: -2 }}
          onClick={() => go({ document: id })}
        >
          <Text
            component="span"
            display="block"
            fw={500}
            lh={1.9}
            c={enabled ? undefined : 'dimmed'}
            truncate
            dir="auto"
            w="fit-content"
            maw="100%"
          >
            {title}
          </Text>
          <Group component="span" gap={6} mih={20}>
            <Text span c="dimmed" size="xs" lh={1.9} truncate>
              <bdi>{category}</bdi> · <Time at={updatedAt} />
            </Text>
            <Badges document={document} />
          </Group>
        </UnstyledButton>
        <Switch
          mr="sm"
          aria-label={`${title} is enabled`}
          checked={change.isPending ? !enabled : enabled}
          disabled={!matter && !can('admin')}
          onChange={() => change.mutate({ params: { id }, body: { enabled: !enabled } })}
        />
      </Group>
    </Card>
  );
}

export function Badges({ document }: { document: Shown }) {
  const { unverifiedFigures, verifiedAt, audience, matter, restricted, enabled } = document;
  const shownMatter = useParams({ strict: false }).matter;
  return (
    <>
      {unverifiedFigures && !matter && <Badge color="yellow">Unverified figures</Badge>}
      {verifiedAt && <Badge color="green">Verified</Badge>}
      {matter && matter !== shownMatter && <Badge color="blue">Matter {matter}</Badge>}
      {restricted && <Badge color="red">Restricted</Badge>}
      {audience === 'members' && !matter && !restricted && <Badge color="violet">Members only</Badge>}
      {!enabled && <Badge color="gray">Disabled</Badge>}
    </>
  );
}

import { Badge, Box, Group, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { Link, Outlet, useParams } from '@tanstack/react-router';
import { agentsApi } from '../../src/contract/api/agents.ts';
import { useApi } from '../api/hooks.ts';
import classes from '../parts/links.module.css';
import { TextLink } from '../parts/links.tsx';
import { Loaded } from '../parts/states.tsx';
import { AgentContext, useAgent } from './agent.ts';
import { ReachBadge } from './reach-badge.tsx';
import { Rename } from './rename.tsx';

const TABS = [
  { label: 'Status & Config', to: '/w/$slug/agents/$agent' },
  { label: 'Knowledge', to: '/w/$slug/agents/$agent/knowledge' },
  { label: 'Playground', to: '/w/$slug/agents/$agent/playground' },
  { label: 'Evals', to: '/w/$slug/agents/$agent/evals' },
] as const;

export function AgentLayout() {
  const params = useParams({ from: '/w/$slug/agents/$agent' });
  return (
    <Loaded query={useApi(agentsApi.get, { params })}>
      {(agent) => (
        <AgentContext key={agent.key} value={agent}>
          <Header />
          <Outlet />
        </AgentContext>
      )}
    </Loaded>
  );
}

function Header() {
  const { name, reach, hasDraft, params } = useAgent();
  useDocumentTitle(`${name} · Foyer`);
  return (
    <Box px={{ base: 'md', sm: 'xl' }} pt="md" style={{ borderBottom: '1px solid var(--foyer-line)' }}>
      <Group gap="xs" wrap="nowrap" mb={4}>
        <TextLink to="/w/$slug/agents" params={params} activeOptions={{ exact: true }} c="dimmed" size="lg">
          Agents
        </TextLink>
        <Text c="dimmed" aria-hidden>
          /
        </Text>
        <Title order={1} fz="lg" lineClamp={1}>
          <bdi>{name}</bdi>
        </Title>
        <ReachBadge reach={reach} />
        {hasDraft && (
          <Badge color="blue" flex="none">
            Draft
          </Badge>
        )}
        <Rename />
      </Group>
      <nav aria-label="Agent" className={classes.tabs}>
        {TABS.map(({ label, to }, index) => (
          <Link key={to} to={to} params={params} activeOptions={{ exact: index === 0, includeSearch: false }}>
            {label}
          </Link>
        ))}
      </nav>
    </Box>
  );
}

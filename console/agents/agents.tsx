import { Badge, Button, Stack } from '@mantine/core';
import { IconMessageChatbot, IconPlus } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { useState } from 'react';
import { type AgentSummary, agentsApi } from '../../src/contract/api/agents.ts';
import { usePages } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import classes from '../parts/links.module.css';
import { Page } from '../parts/page.tsx';
import { Empty, Loaded, LoadMore } from '../parts/states.tsx';
import { SummaryLine } from '../parts/summary-line.tsx';
import { AddAgent } from './add-agent.tsx';
import { nameOf } from './names.ts';
import { ReachBadge } from './reach-badge.tsx';

export function Agents() {
  const agents = usePages(agentsApi.list);
  const [adding, setAdding] = useState(false);
  const add = (
    <Button leftSection={<IconPlus size={16} />} onClick={() => setAdding(true)}>
      Add agent
    </Button>
  );
  const none = (
    <Empty icon={IconMessageChatbot} title="No agents yet">
      Add one, and talk to it in the playground before anyone else does.
    </Empty>
  );
  return (
    <Page title="Agents" description="Each answers on its own channels, by its own instructions." actions={add}>
      <Loaded query={agents} empty={none}>
        {(items) => (
          <Stack gap={4}>
            {items.map((agent) => (
              <AgentRow key={agent.key} agent={agent} />
            ))}
          </Stack>
        )}
      </Loaded>
      <LoadMore query={agents} />
      {adding && <AddAgent onClose={() => setAdding(false)} />}
    </Page>
  );
}

function AgentRow({ agent: { key, name, version, hasDraft, reach, model, channels } }: { agent: AgentSummary }) {
  const { slug } = useWorkspace();
  const kinds = new Set(channels.map(({ kind }) => nameOf(kind)));
  return (
    <Link to="/w/$slug/agents/$agent" params={{ slug, agent: key }} className={classes.row}>
      <SummaryLine
        icon={IconMessageChatbot}
        name={name}
        about={[`Version ${version}`, model.name, ...kinds].join(' · ')}
      >
        {hasDraft && (
          <Badge color="blue" flex="none">
            Draft
          </Badge>
        )}
        <ReachBadge reach={reach} />
      </SummaryLine>
    </Link>
  );
}

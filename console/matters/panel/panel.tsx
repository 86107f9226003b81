import { Button, Loader, NativeSelect, Stack } from '@mantine/core';
import { IconMessageChatbot } from '@tabler/icons-react';
import { useNavigate } from '@tanstack/react-router';
import { useRef, useState } from 'react';
import { PANEL_PAGE, panelApi } from '../../../src/contract/api/panel.ts';
import { urlOf } from '../../api/client.ts';
import { useAction, useApi } from '../../api/hooks.ts';
import { useWorkspace } from '../../frame/workspace.ts';
import { useAddress } from '../../knowledge/address.ts';
import { DocumentDrawer } from '../../knowledge/document-drawer.tsx';
import { TextLink } from '../../parts/links.tsx';
import { MessageLog } from '../../parts/message-log.tsx';
import { Empty, Loaded } from '../../parts/states.tsx';
import type { PanelAddress } from '../routes.ts';
import { Composer } from './composer.tsx';
import classes from './panel.module.css';
import { Turn } from './turn.tsx';

interface PanelProps {
  matter?: string;
  address: PanelAddress;
}

/** The viewer's own conversation with an agent, whichever channel each turn came by. */
export function Panel({ matter, address }: PanelProps) {
  const listed = useApi(panelApi.agents, { query: { matter } });
  const navigate = useNavigate();
  const [{ document }, go] = useAddress();
  return (
    <>
      <section aria-label="Conversation" className={classes.panel}>
        <Loaded query={listed}>
          {({ agents }) => {
            const agent = agents.find(({ key }) => key === address.agent) ?? agents[0];
            if (!agent) return <NoAgent inMatter={Boolean(matter)} />;
            return (
              <>
                {agents.length > 1 && (
                  <NativeSelect
                    aria-label="Agent"
                    size="xs"
                    className={classes.column}
                    data={agents.map(({ key, name }) => ({ value: key, label: name }))}
                    value={agent.key}
                    onChange={({ currentTarget }) =>
                      navigate({ to: '.', search: { agent: currentTarget.value } as never })
                    }
                  />
                )}
                <Thread key={agent.key} agent={agent} matter={matter} address={address} />
              </>
            );
          }}
        </Loaded>
      </section>
      {document && <DocumentDrawer id={document} onClose={() => go({ document: undefined })} />}
    </>
  );
}

function NoAgent({ inMatter }: { inMatter: boolean }) {
  return (
    <Empty icon={IconMessageChatbot} title="No agent answers you here">
      {inMatter
        ? 'Matters need an agent that is for members only. An admin can set one up.'
        : 'An admin can give you access to one.'}
    </Empty>
  );
}

function Thread({ agent, matter, address }: PanelProps & { agent: { key: string; name: string } }) {
  const { slug, memberId } = useWorkspace();
  const threadKey = `${memberId} ${agent.key} ${matter}`;
  const params = { agent: agent.key };
  const [limit, setLimit] = useState(PANEL_PAGE + (address.later ?? 0));
  const thread = useApi(panelApi.messages, { params, query: { matter, limit } }, { keepPrevious: true });
  const scroller = useRef<HTMLDivElement>(null);
  const asking = useAction(panelApi.ask, { onSuccess: () => scroller.current?.scrollTo({ top: 0 }) });
  const question = (text: string, chosen?: string) => ({ params, query: { matter }, body: { text, chosen } });
  const fileUrl = (id: string) => urlOf(panelApi.file, slug, { params: { ...params, id }, query: { matter } });

  return (
    <>
      <MessageLog ref={scroller}>
        <Loaded query={thread}>
          {({ messages, hasEarlier }) => (
            <Stack gap="sm" className={classes.column}>
              {hasEarlier && (
                <Button variant="default" size="xs" mx="auto" onClick={() => setLimit(limit + PANEL_PAGE)}>
                  Show earlier messages
                </Button>
              )}
              {messages.length === 0 && (
                <Empty icon={IconMessageChatbot} title="Nothing asked yet">
                  Ask here, on WhatsApp or on Slack: it is one conversation, once you have{' '}
                  <TextLink to="/w/$slug/account" params={{ slug }} inherit underline="always">
                    linked your account
                  </TextLink>
                  .
                </Empty>
              )}
              {messages.map((message) => (
                <Turn
                  key={message.id}
                  message={message}
                  opened={message.id === address.turn}
                  fileUrl={fileUrl}
                  onChoose={
                    message === messages.at(-1) && !asking.isPending
                      ? ({ label, id }) => asking.mutate(question(label, id))
                      : undefined
                  }
                />
              ))}
              {messages.some(({ state }) => state === 'waiting') && (
                <Loader type="dots" size={28} color="gray" role="status" aria-label="Answering" />
              )}
            </Stack>
          )}
        </Loaded>
      </MessageLog>
      <Composer
        key={threadKey}
        thread={threadKey}
        agent={agent.name}
        onAsk={(text) => asking.mutateAsync(question(text))}
      />
    </>
  );
}

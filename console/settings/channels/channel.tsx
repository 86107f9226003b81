import { Alert, Button, Text } from '@mantine/core';
import { useParams } from '@tanstack/react-router';
import { type Channel, channelsApi } from '../../../src/contract/api/settings.ts';
import { useAction, useApi } from '../../api/hooks.ts';
import { Section } from '../../parts/page.tsx';
import { Loaded } from '../../parts/states.tsx';
import { ConnectionHeader, ConnectionPage, NoSuchConnection } from '../parts/connections.tsx';
import { SwitchOff } from '../parts/switch-off.tsx';
import { inFormsWords } from '../parts/words.ts';
import { type AgentChoice, aboutChannel, KINDS, STATUSES } from './describe.ts';
import { Findings } from './findings.tsx';
import { SlackForm } from './slack-form.tsx';
import { WhatsAppForm } from './whatsapp-form.tsx';

const FORMS = { whatsapp: WhatsAppForm, slack: SlackForm };

export function ChannelPage() {
  const { key } = useParams({ from: '/w/$slug/settings/channels/$key' });
  const list = useApi(channelsApi.list);
  return (
    <ConnectionPage list="channels">
      <Loaded query={list}>
        {({ channels, agents }) => {
          const channel = channels.find((each) => each.key === key);
          return channel ? <Details key={key} channel={channel} agents={agents} /> : <NoSuchConnection name={key} />;
        }}
      </Loaded>
    </ConnectionPage>
  );
}

function Details({ channel, agents }: { channel: Channel; agents: AgentChoice[] }) {
  const { key, kind, state } = channel;
  const flip = useAction(channelsApi.change);
  const check = useAction(channelsApi.check);
  const resume = useAction(channelsApi.resume, { done: 'Sending again' });
  const Form = FORMS[kind];
  const switchOff = (
    <SwitchOff name={key} enabled={state !== 'off'} action={flip}>
      The agent stops answering on it, and nothing is sent on it.
    </SwitchOff>
  );
  const checkNow = (
    <Button variant="default" loading={check.isPending} onClick={() => check.mutate({ params: { key } })}>
      {check.data ? 'Check again' : 'Check now'}
    </Button>
  );
  return (
    <>
      <ConnectionHeader
        title={key}
        about={aboutChannel(channel, agents)}
        status={STATUSES[state]}
        actions={switchOff}
      />
      {state === 'paused' && (
        <Alert color="red" title="Replies are waiting">
          <Text size="sm">{inFormsWords(channel.pausedReason ?? '')}</Text>
          <Text size="sm" mt={4}>
            Messages are still received. Mend it below and save, or resume if you have mended it at {KINDS[kind].runBy}.
          </Text>
          <Button
            size="xs"
            color="red"
            mt="sm"
            loading={resume.isPending}
            onClick={() => resume.mutate({ params: { key } })}
          >
            Resume
          </Button>
        </Alert>
      )}
      <Form channel={channel} agents={agents} onSaved={check.reset} />
      <Section
        title="Check the connection"
        description={`Asks ${KINDS[kind].runBy} about the saved settings, and says how to mend what is wrong. It sends no message.`}
        actions={checkNow}
      >
        <div aria-live="polite">{check.data && <Findings findings={check.data} />}</div>
      </Section>
    </>
  );
}

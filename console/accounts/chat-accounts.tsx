import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import { QRCodeSVG } from 'qrcode.react';
import { useEffect, useState } from 'react';
import { chatAccountsApi, type LinkCode } from '../../src/contract/api/chat-accounts.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { CHANNELS } from '../parts/channels.ts';
import { Confirm } from '../parts/confirm.tsx';
import { CopyField } from '../parts/copy-field.tsx';
import { Section } from '../parts/page.tsx';
import { Loaded } from '../parts/states.tsx';
import { Time } from '../parts/time.tsx';

/** The viewer's own linked accounts, and the way to link one. */
export function ChatAccounts() {
  const linked = useApi(chatAccountsApi.list);
  const newCode = useAction(chatAccountsApi.newCode);
  // The code goes from the screen once it has changed the list.
  const listed = JSON.stringify(linked.data);
  const { reset } = newCode;
  useEffect(() => (listed ? reset : undefined), [listed, reset]);
  const action = (
    <Button variant="default" loading={newCode.isPending} onClick={() => newCode.mutate({})}>
      Link an account
    </Button>
  );
  return (
    <Section
      title="WhatsApp and Slack"
      description="Link yours, so that the agent knows it is you who writes."
      actions={action}
    >
      <Loaded query={linked}>
        {({ accounts }) =>
          accounts.length === 0 ? (
            <Text size="sm">None is linked.</Text>
          ) : (
            accounts.map((account) => <Linked key={account.kind} {...account} />)
          )
        }
      </Loaded>
      {newCode.data && <Code {...newCode.data} />}
    </Section>
  );
}

function Linked({ kind, name }: { kind: 'whatsapp' | 'slack'; name: string }) {
  const { name: channel, icon: Icon } = CHANNELS[kind];
  const [revoking, setRevoking] = useState(false);
  const revoke = useAction(chatAccountsApi.revoke, { done: 'Unlinked' });
  return (
    <Group gap="xs" wrap="nowrap">
      <Icon size={18} aria-hidden />
      <Text size="sm" flex={1} truncate>
        {channel} · {name}
      </Text>
      <Button
        variant="subtle"
        color="gray"
        size="xs"
        aria-label={`Unlink ${channel}`}
        onClick={() => setRevoking(true)}
      >
        Unlink
      </Button>
      {revoking && (
        <Confirm
          title={`Unlink ${channel}?`}
          action="Unlink"
          danger
          loading={revoke.isPending}
          onConfirm={() => revoke.mutate({ params: { kind } })}
          onClose={() => setRevoking(false)}
        >
          From now on the agent treats {name} as a stranger. Your conversations stay here.
        </Confirm>
      )}
    </Group>
  );
}

function Code({ code, expiresAt, addresses }: LinkCode) {
  return (
    <Stack gap="sm">
      <CopyField
        label="Your code"
        value={code}
        maw={360}
        description={
          <>
            Send it to the agent in a direct message by <Time at={expiresAt} as="clock" />. Whoever sends it becomes
            you, so show it to nobody.
          </>
        }
      />
      <Group gap="lg">
        {addresses.map(({ channel, url }) => (
          <Stack key={channel} gap={4} align="center">
            <QRCodeSVG value={url} size={176} marginSize={4} title="Scan it with your phone" />
            <Anchor href={url} target="_blank" rel="noreferrer" size="sm">
              Open in WhatsApp{addresses.length > 1 && ` (${channel})`}
            </Anchor>
          </Stack>
        ))}
      </Group>
    </Stack>
  );
}

import { Alert, Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { rolloutApi } from '../../../src/contract/api/rollout.ts';
import { channelsApi } from '../../../src/contract/api/settings.ts';
import { useAction, useApi } from '../../api/hooks.ts';
import { counted } from '../../evals/words.ts';
import { CopyField } from '../../parts/copy-field.tsx';
import { Dialog } from '../../parts/dialog.tsx';
import { ButtonLink } from '../../parts/links.tsx';
import { Section } from '../../parts/page.tsx';
import { Loaded } from '../../parts/states.tsx';
import { useAgent } from '../agent.ts';

export function OldBot() {
  const { channels, settings } = useAgent();
  const numbers = channels.filter(({ kind, state }) => kind === 'whatsapp' && state !== 'switched-off');
  if (numbers.length === 0 || settings.access === 'members') return null;
  return (
    <div id="old-bot">
      <Section
        title="The old bot"
        description="If Foyer replaces a bot, that bot can keep whoever is not in the rollout."
      >
        {numbers.map(({ key }) => (
          <Standing key={key} channel={key} />
        ))}
      </Section>
    </div>
  );
}

function Standing({ channel }: { channel: string }) {
  const { params } = useAgent();
  return (
    <Loaded query={useApi(rolloutApi.forwarding, { params: { key: channel } })}>
      {({ forwardTo, waiting, failing }) => (
        <>
          <Group gap="xs" wrap="nowrap">
            <Text size="sm" flex={1} truncate>
              {channel}: {forwardTo ? `forwards to ${new URL(forwardTo).host}` : 'forwards nothing'}
            </Text>
            <ButtonLink
              variant="default"
              size="xs"
              to="/w/$slug/agents/$agent"
              params={params}
              search={{ forward: channel }}
              resetScroll={false}
            >
              {forwardTo ? 'Change' : 'Set up forwarding'}
            </ButtonLink>
          </Group>
          {failing && (
            <Alert color="red" py="xs">
              The old bot is failing, with {counted(waiting, 'webhook')} waiting. After an hour, messages go to the
              inbox.
            </Alert>
          )}
        </>
      )}
    </Loaded>
  );
}

export function Forwarding({ channel, onClose }: { channel: string; onClose(): void }) {
  const params = { key: channel };
  const saved = useApi(rolloutApi.forwarding, { params }).data?.forwardTo;
  const target = useApi(rolloutApi.webhookTarget, { params });
  const [typed, setTyped] = useState<string>();
  const save = useAction(rolloutApi.forward, { quiet: true });
  const retire = useAction(channelsApi.change, { done: 'Forwarding stopped', onSuccess: onClose });
  return (
    <Dialog title="Forward to the old bot" size="lg" onClose={onClose}>
      <Loaded query={target}>
        {({ address, problem, callbackUrl }) => {
          const isRepointed = address === callbackUrl;
          const forwardTo = typed ?? saved ?? (isRepointed ? '' : (address ?? ''));
          return (
            <form
              onSubmit={(event) => {
                event.preventDefault();
                save.mutate({ params, body: { forwardTo } });
              }}
            >
              <Stack>
                <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
                  {problem
                    ? `Meta did not say where this number's webhooks go. ${problem}`
                    : whereTo(address, isRepointed)}
                </Text>
                <TextInput
                  label="The old bot's webhook"
                  description="Foyer signs what it forwards with the app secret, as Meta does. The test sends one harmless status."
                  placeholder="https://"
                  dir="ltr"
                  data-autofocus
                  value={forwardTo}
                  onChange={({ target }) => setTyped(target.value)}
                  error={save.error && (save.error.fields.forwardTo ?? save.error.message)}
                />
                {save.isSuccess && (
                  <Alert color="green" py="xs" role="status">
                    The old bot took the test, and its address is saved.
                  </Alert>
                )}
                {saved && !isRepointed && <CopyField label="Now point Meta's webhook here" value={callbackUrl} />}
                <Group justify="flex-end" gap="xs">
                  {saved && (
                    <Button
                      variant="default"
                      loading={retire.isPending}
                      onClick={() => retire.mutate({ params, body: { forwardTo: null } })}
                    >
                      Stop forwarding
                    </Button>
                  )}
                  <Button type="submit" loading={save.isPending}>
                    Test and save
                  </Button>
                </Group>
              </Stack>
            </form>
          );
        }}
      </Loaded>
    </Dialog>
  );
}

function whereTo(address: string | undefined, isRepointed: boolean): string {
  if (isRepointed) return "Meta already sends this number's webhooks to Foyer.";
  if (!address) return "Meta sends this number's webhooks nowhere yet.";
  return `Meta now sends this number's webhooks to ${address}. Forwarding must be saved before you point them at Foyer.`;
}

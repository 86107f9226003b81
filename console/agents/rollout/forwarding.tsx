import { Alert, Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { rolloutApi } from '../../../src/contract/api/rollout.ts';
import { channelsApi } from '../../../src/contract/api/settings.ts';
import { useAction, useApi } from '../../api/hooks.ts';
import { CopyField } from '../../parts/copy-field.tsx';
import { Dialog } from '../../parts/dialog.tsx';
import { Loaded } from '../../parts/states.tsx';

export function Forwarding({ channel, onClose }: { channel: string; onClose(): void }) {
  const params = { key: channel };
  const saved = useApi(rolloutApi.forwarding, { params }).data?.forwardTo;
  const target = useApi(rolloutApi.webhookTarget, { params });
  const [typed, setTyped] = useState<string>();
  const save = useAction(rolloutApi.forward, { quiet: true });
  const retire = useAction(channelsApi.change, { done: 'Forwarding stopped', onSuccess: onClose });
  // The last test says nothing of another address.
  function retype(address: string): void {
    setTyped(address);
    if (!save.isPending) save.reset();
  }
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
                  onChange={({ target }) => retype(target.value)}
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

import { Alert, Button, NumberInput, Select, SimpleGrid, TextInput } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useState } from 'react';
import type { DestinationKind } from '../../src/contract/alert.ts';
import { type Destinations, overviewApi } from '../../src/contract/api/overview.ts';
import { useAction } from '../api/hooks.ts';
import { Confirm } from '../parts/confirm.tsx';
import { CopyField } from '../parts/copy-field.tsx';
import {
  HINT_BELOW,
  newSigningSecret,
  PAIR,
  SecretField,
  SettingsForm,
  useSave,
  useSettingsForm,
} from '../settings/parts/form.tsx';

const ENCRYPTIONS = [
  { value: 'starttls', label: 'STARTTLS' },
  { value: 'tls', label: 'TLS' },
  { value: 'none', label: 'None' },
];

export function EmailForm({ saved }: { saved: Destinations['email'] }) {
  const { host = '', port = 587, security = 'starttls', username = '', from = '', to = [] } = saved ?? {};
  const form = useSettingsForm({ host, port, security, username, password: '', from, to: to.join(', ') });
  const save = useSave(overviewApi.setEmail, form);
  const { values } = form;
  const body = { ...values, password: values.password || undefined, to: values.to.split(/[\s,;]+/).filter(Boolean) };
  return (
    <SettingsForm
      action={save}
      isDirty={form.isDirty()}
      onSave={() => save.mutate({ body })}
      others={saved && <TestOrStop kind="email" form={form} />}
    >
      <Failure reason={saved?.failure} />
      <SimpleGrid {...PAIR}>
        <TextInput label="Send to" placeholder="Addresses, with commas between" {...form.getInputProps('to')} />
        <TextInput label="Send from" type="email" placeholder="foyer@example.com" {...form.getInputProps('from')} />
        <TextInput
          label="Mail server"
          placeholder="smtp.example.com"
          description={saved?.hasPassword && 'Changing the server or its port clears the password.'}
          {...HINT_BELOW}
          {...form.getInputProps('host')}
        />
        <SimpleGrid cols={2}>
          <NumberInput label="Port" hideControls allowDecimal={false} {...form.getInputProps('port')} />
          <Select label="Encryption" data={ENCRYPTIONS} allowDeselect={false} {...form.getInputProps('security')} />
        </SimpleGrid>
        <TextInput label="User name" autoComplete="off" {...form.getInputProps('username')} />
        <SecretField label="Password" isSet={saved?.hasPassword} {...form.getInputProps('password')} />
      </SimpleGrid>
    </SettingsForm>
  );
}

const originOf = (url = '') => (URL.canParse(url) ? new URL(url).origin : undefined);

export function WebhookForm({ saved }: { saved: Destinations['webhook'] }) {
  const form = useSettingsForm({ url: saved?.url ?? '' });
  const [nextSecret, setNextSecret] = useState(newSigningSecret);
  const [savedSecret, setSavedSecret] = useState<string>();
  const { url } = form.values;
  const isNewHost = Boolean(url) && (!saved || originOf(url) !== originOf(saved.url));
  const secret = isNewHost ? nextSecret : saved && savedSecret;
  const save = useSave(overviewApi.setWebhook, form, () => {
    setSavedSecret(save.variables?.body.secret ?? savedSecret);
    setNextSecret(newSigningSecret());
  });
  const submit = () => save.mutate({ body: { url, secret: isNewHost ? nextSecret : undefined } });
  return (
    <SettingsForm
      action={save}
      isDirty={form.isDirty()}
      onSave={submit}
      others={saved && <TestOrStop kind="webhook" form={form} />}
    >
      <Failure reason={saved?.failure} />
      <TextInput
        label="Address"
        placeholder="https://"
        description={saved && 'Its signing secret is saved. Changing the host makes a new one.'}
        {...HINT_BELOW}
        {...form.getInputProps('url')}
      />
      {secret && (
        <CopyField
          label="Signing secret"
          description="Copy it before you leave this page. It is not shown again."
          value={secret}
          {...HINT_BELOW}
        />
      )}
    </SettingsForm>
  );
}

function Failure({ reason }: { reason: string | null | undefined }) {
  if (!reason) return null;
  return (
    <Alert color="red" title="The last try failed" py="xs">
      {reason}
    </Alert>
  );
}

function TestOrStop({ kind, form }: { kind: DestinationKind; form: { isDirty(): boolean; reset(): void } }) {
  const [stopping, setStopping] = useState(false);
  const stop = useAction(overviewApi.removeDestination, {
    done: `Alerts no longer go by ${kind}`,
    onSuccess: form.reset,
  });
  const test = useAction(overviewApi.testDestination, {
    onSuccess: ({ failure }) =>
      notifications.show(failure ? { color: 'red', message: 'The test failed' } : { message: 'The test was sent' }),
  });
  const params = { kind };
  return (
    <>
      <Button
        variant="default"
        size="xs"
        disabled={form.isDirty()}
        loading={test.isPending}
        onClick={() => test.mutate({ params })}
      >
        Send a test
      </Button>
      <Button variant="subtle" color="gray" size="xs" onClick={() => setStopping(true)}>
        Stop
      </Button>
      {stopping && (
        <Confirm
          title={`Stop alerts by ${kind}?`}
          action="Stop"
          danger
          loading={stop.isPending}
          onConfirm={() => stop.mutate({ params })}
          onClose={() => setStopping(false)}
        >
          Foyer forgets these settings. Alerts still show on the overview.
        </Confirm>
      )}
    </>
  );
}

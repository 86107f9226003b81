import { Badge, Button, Checkbox, Menu, Stack, Text, TextInput } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { useState } from 'react';
import { type ListedWebhook, webhooksApi } from '../../../src/contract/api/lead-settings.ts';
import { EventType } from '../../../src/contract/lead.ts';
import { useAction, useApi } from '../../api/hooks.ts';
import { CopyField } from '../../parts/copy-field.tsx';
import { FormDialog } from '../../parts/form-dialog.tsx';
import { Section } from '../../parts/page.tsx';
import { Loaded } from '../../parts/states.tsx';
import { freeKey, HINT_BELOW, newSigningSecret, SecretField, useSettingsForm } from '../../settings/parts/form.tsx';
import { Row, Rows } from './rows.tsx';

const from = '/w/$slug/settings/crm';

const EVENTS: Record<EventType, string> = {
  'lead.created': 'A lead is filed',
  'lead.updated': 'A lead is graded again',
  'handoff.started': 'A conversation is handed to people',
  'application.created': 'Someone applies for a job',
  'application.updated': 'An application is added to',
};

export function Webhooks() {
  const { add, edit } = useSearch({ from });
  const navigate = useNavigate({ from });
  const show = (search: { add?: boolean; edit?: string } = {}) => navigate({ search, resetScroll: false });
  const webhooks = useApi(webhooksApi.list);
  const edited = webhooks.data?.find(({ key }) => key === edit);
  const none = (
    <Text size="sm" c="dimmed" p="md" ta="center" bg="var(--foyer-panel)" bdrs="md">
      No webhooks yet.
    </Text>
  );
  return (
    <Section
      title="Webhooks"
      description="Tell n8n, Zapier or your own service about leads, handoffs and applications."
      actions={
        <Button variant="default" size="xs" onClick={() => show({ add: true })}>
          Add a webhook
        </Button>
      }
    >
      <Loaded query={webhooks} empty={none}>
        {(items) => (
          <Rows>
            {items.map((webhook) => (
              <WebhookRow key={webhook.key} webhook={webhook} onEdit={() => show({ edit: webhook.key })} />
            ))}
          </Rows>
        )}
      </Loaded>
      {webhooks.data && (add || edited) && (
        <WebhookForm saved={edited} name={freeKey('automation', webhooks.data)} onClose={() => show()} />
      )}
    </Section>
  );
}

function WebhookRow({ webhook, onEdit }: { webhook: ListedWebhook; onEdit(): void }) {
  const { key, enabled, failure, settings } = webhook;
  const params = { key };
  const flip = useAction(webhooksApi.change);
  const remove = useAction(webhooksApi.remove, { done: 'Removed' });
  const test = useAction(webhooksApi.test, {
    onSuccess: (result) =>
      notifications.show({
        color: result.failure ? 'red' : undefined,
        message: result.failure ?? 'It took the test event',
      }),
  });
  const { length } = settings.events;
  return (
    <Row
      name={key}
      badges={enabled ? failure && <Badge color="red">Failing</Badge> : <Badge color="gray">Switched off</Badge>}
      about={failure ?? `${new URL(settings.url).host} · ${length === 1 ? 'One kind' : `${length} kinds`} of event`}
      onEdit={onEdit}
      actions={
        <>
          <Menu.Item onClick={() => test.mutate({ params })}>Send a test</Menu.Item>
          <Menu.Item onClick={() => flip.mutate({ params, body: { enabled: !enabled } })}>
            Switch {enabled ? 'off' : 'on'}
          </Menu.Item>
        </>
      }
      removal={{
        consequence: 'Events that have not reached it yet are dropped.',
        isPending: remove.isPending,
        confirm: () => remove.mutate({ params }),
      }}
    />
  );
}

function WebhookForm({ saved, name, onClose }: { saved?: ListedWebhook; name: string; onClose(): void }) {
  const form = useSettingsForm({ key: name, url: '', events: EventType.options, ...saved?.settings, accessToken: '' });
  const [secret] = useState(newSigningSecret);
  const options = { form, quiet: true, done: 'Saved', onSuccess: onClose };
  const add = useAction(webhooksApi.add, options);
  const change = useAction(webhooksApi.change, options);
  const { url } = form.values;
  const isNewHost = !saved || (URL.canParse(url) && new URL(url).origin !== new URL(saved.settings.url).origin);
  const signingSecret = isNewHost || !saved.secrets.signingSecret ? secret : undefined;
  const onSubmit = form.onSubmit((values) =>
    saved
      ? change.mutate({ params: { key: saved.key }, body: { ...form.changes<object>(), signingSecret } })
      : add.mutate({ body: { ...values, signingSecret } }),
  );
  return (
    <FormDialog
      title={saved ? `Edit ${saved.key}` : 'Add a webhook'}
      submit="Save"
      action={saved ? change : add}
      onSubmit={onSubmit}
      onClose={onClose}
    >
      {!saved && <TextInput label="Name" {...form.getInputProps('key')} />}
      <TextInput label="Address" placeholder="https://" data-autofocus {...form.getInputProps('url')} />
      <Checkbox.Group label="Send when" {...form.getInputProps('events')}>
        <Stack gap="xs" my={6}>
          {EventType.options.map((type) => (
            <Checkbox key={type} value={type} label={EVENTS[type]} />
          ))}
        </Stack>
      </Checkbox.Group>
      {signingSecret && (
        <CopyField
          label="Signing secret"
          description="Copy it before you save. It is not shown again."
          value={signingSecret}
          {...HINT_BELOW}
        />
      )}
      <SecretField
        label="Bearer token"
        description="Optional, for a receiver that cannot check a signature."
        isSet={!isNewHost && saved.secrets.accessToken}
        {...HINT_BELOW}
        {...form.getInputProps('accessToken')}
      />
    </FormDialog>
  );
}

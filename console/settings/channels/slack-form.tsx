import { Button, Textarea, TextInput } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { channelsApi } from '../../../src/contract/api/settings.ts';
import { CopyField } from '../../parts/copy-field.tsx';
import { Advanced } from '../parts/advanced.tsx';
import { CODE_FIELD, HINT_BELOW, SecretField, SettingsForm, useSave, useSettingsForm } from '../parts/form.tsx';
import { AgentField } from './agent-field.tsx';
import { type ChannelFormProps, NeedsPublicAddress, Step } from './steps.tsx';

export function SlackForm({ channel, agents, onSaved }: ChannelFormProps) {
  const { key, agent, settings, secrets, callbackUrl, manifest } = channel;
  const form = useSettingsForm<Record<string, unknown>>({ ...settings, agent, botToken: '', signingSecret: '' });
  const save = useSave(channelsApi.change, form, onSaved);
  const { copy, copied } = useClipboard();
  return (
    <SettingsForm
      action={save}
      isDirty={form.isDirty()}
      onSave={() => save.mutate({ params: { key }, body: form.changes() })}
    >
      <Step
        number={1}
        title="Create the app"
        how="At api.slack.com/apps, choose Create New App › From a manifest, and paste this."
      >
        <NeedsPublicAddress url={callbackUrl} runBy="Slack" />
        <Textarea
          aria-label="Manifest"
          {...CODE_FIELD}
          maxRows={6}
          value={manifest}
          readOnly
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
        {navigator.clipboard && (
          <Button variant="default" size="xs" w="fit-content" onClick={() => copy(manifest)}>
            {copied ? 'Copied' : 'Copy the manifest'}
          </Button>
        )}
      </Step>
      <Step
        number={2}
        title="Credentials"
        how="Install the app in your Slack, then copy these two. They are stored encrypted and never shown again."
      >
        <SecretField
          label="Bot token"
          description="Under OAuth & Permissions. It starts with xoxb-."
          isSet={secrets.botToken}
          {...HINT_BELOW}
          {...form.getInputProps('botToken')}
        />
        <SecretField
          label="Signing secret"
          description="Under Basic Information."
          isSet={secrets.signingSecret}
          {...HINT_BELOW}
          {...form.getInputProps('signingSecret')}
        />
      </Step>
      <Step
        number={3}
        title="Events"
        how="Save here first. Then, under Event Subscriptions, have Slack verify this address, which the manifest has filled in."
      >
        <CopyField label="Request URL" value={callbackUrl} />
      </Step>
      <Step number={4} title="Agent" how="It answers direct messages, mentions and the threads that follow.">
        <AgentField agents={agents} {...form.getInputProps('agent')} />
      </Step>
      <Advanced hasError={Boolean(form.errors.apiUrl)}>
        <TextInput
          label="API address"
          description="Changing the host clears the saved secrets."
          {...HINT_BELOW}
          {...form.getInputProps('apiUrl')}
        />
      </Advanced>
    </SettingsForm>
  );
}

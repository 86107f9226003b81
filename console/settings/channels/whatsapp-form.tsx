import { Button, Group, Input, NumberInput, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { channelsApi } from '../../../src/contract/api/settings.ts';
import { ECHOES_FIELD, WEBHOOK_FIELDS } from '../../../src/contract/channel.ts';
import { useWorkspace } from '../../frame/workspace.ts';
import { CopyField } from '../../parts/copy-field.tsx';
import { TextLink } from '../../parts/links.tsx';
import { Advanced } from '../parts/advanced.tsx';
import { HINT_BELOW, PAIR, randomText, SecretField, SettingsForm, useSave, useSettingsForm } from '../parts/form.tsx';
import { AgentField } from './agent-field.tsx';
import { type ChannelFormProps, NeedsPublicAddress, Step } from './steps.tsx';

const newVerifyToken = () => randomText(24).replace(/\W/g, '');

export function WhatsAppForm({ channel, agents, onSaved }: ChannelFormProps) {
  const { key, agent, settings, secrets, callbackUrl } = channel;
  const { slug } = useWorkspace();
  const form = useSettingsForm<Record<string, unknown>>(
    { ...settings, agent, accessToken: '', appSecret: '' },
    { numbers: ['sendsPerSecond'] },
  );
  // It stays on the screen after saving, as only then does Meta accept it.
  const [verifyToken, setVerifyToken] = useState(() => (secrets.verifyToken ? undefined : newVerifyToken()));
  const [savedToken, setSavedToken] = useState<string>();
  const save = useSave(channelsApi.change, form, () => {
    setSavedToken(verifyToken);
    onSaved();
  });
  const submit = () => save.mutate({ params: { key }, body: { ...form.changes<object>(), verifyToken } });
  const { apiUrl, apiVersion, sendsPerSecond } = form.errors;
  const hasNewToken = verifyToken !== savedToken;
  // The first token is made unasked, so someone who only looks has nothing to lose.
  const isEdited = form.isDirty() || (hasNewToken && Boolean(secrets.verifyToken));

  return (
    <SettingsForm action={save} isDirty={form.isDirty() || hasNewToken} isEdited={isEdited} onSave={submit}>
      <Step
        number={1}
        title="Your number"
        how="At developers.facebook.com, open your app (or create one with WhatsApp), then WhatsApp › API Setup."
      >
        <SimpleGrid {...PAIR}>
          <TextInput
            label="Phone number ID"
            description="Not the phone number itself."
            inputMode="numeric"
            {...HINT_BELOW}
            {...form.getInputProps('phoneNumberId')}
          />
          <TextInput label="Business account ID" inputMode="numeric" {...form.getInputProps('businessAccountId')} />
        </SimpleGrid>
      </Step>
      <Step number={2} title="Credentials" how="They are stored encrypted and never shown again.">
        <SecretField
          label="Access token"
          description="In Meta's business settings, make a system user's token with whatsapp_business_messaging and whatsapp_business_management. The temporary token on the API Setup page lasts a day at most."
          isSet={secrets.accessToken}
          {...HINT_BELOW}
          {...form.getInputProps('accessToken')}
        />
        <SecretField
          label="App secret"
          description="In your app, under App settings › Basic."
          isSet={secrets.appSecret}
          {...HINT_BELOW}
          {...form.getInputProps('appSecret')}
        />
      </Step>
      <Step
        number={3}
        title="Webhook"
        how={`Save here first. Then paste these two under WhatsApp › Configuration, and subscribe to the fields ${WEBHOOK_FIELDS.join(', ')}. If the number is also on the WhatsApp Business app, add ${ECHOES_FIELD}; if Meta routes some of its chats to another responder, add standby and messaging_handovers.`}
      >
        <NeedsPublicAddress url={callbackUrl} runBy="Meta" />
        {agent && (
          <Text size="sm">
            Does another bot answer this number now? Pasting these cuts it off, so first{' '}
            <TextLink
              to="/w/$slug/agents/$agent"
              params={{ slug, agent }}
              search={{ forward: key }}
              target="_blank"
              inherit
              underline="always"
            >
              set up forwarding
            </TextLink>
            .
          </Text>
        )}
        <CopyField label="Callback URL" value={callbackUrl} />
        {verifyToken ? (
          <CopyField
            label="Verify token"
            description="Copy it before you leave this page. It is not shown again."
            value={verifyToken}
            {...HINT_BELOW}
          />
        ) : (
          <Group justify="space-between" gap="xs">
            <div>
              <Input.Label labelElement="div">Verify token</Input.Label>
              <Text size="xs" c="dimmed">
                {secrets.verifyToken ? 'Saved. If Meta asks for it again, make a new one.' : 'None is saved.'}
              </Text>
            </div>
            <Button variant="default" size="xs" onClick={() => setVerifyToken(newVerifyToken())}>
              Make a new one
            </Button>
          </Group>
        )}
      </Step>
      <Step
        number={4}
        title="Agent"
        how="An agent answers only members and its canary numbers until you take it live, on its own page."
      >
        <AgentField agents={agents} {...form.getInputProps('agent')} />
      </Step>
      <Advanced hasError={Boolean(apiUrl || apiVersion || sendsPerSecond)}>
        <TextInput
          label="API address"
          description="Changing the host clears the saved secrets."
          {...HINT_BELOW}
          {...form.getInputProps('apiUrl')}
        />
        <SimpleGrid cols={{ base: 1, xs: 3 }}>
          <TextInput label="API version" {...form.getInputProps('apiVersion')} />
          <TextInput label="App ID" placeholder="Learnt from the token" {...form.getInputProps('appId')} />
          <NumberInput label="Sends a second" hideControls {...form.getInputProps('sendsPerSecond')} />
        </SimpleGrid>
      </Advanced>
    </SettingsForm>
  );
}

import { Alert, NumberInput, SimpleGrid, Switch, Text } from '@mantine/core';
import { settingsApi } from '../../../src/contract/api/settings.ts';
import type { FollowUps } from '../../../src/contract/follow-ups.ts';
import { useApi } from '../../api/hooks.ts';
import { useWorkspace } from '../../frame/workspace.ts';
import { TextLink } from '../../parts/links.tsx';
import { Page } from '../../parts/page.tsx';
import { Loaded } from '../../parts/states.tsx';
import { SETTINGS_WIDTH } from '../../settings/parts/connections.tsx';
import { HINT_BELOW, PAIR, SettingsForm, useSave, useSettingsForm } from '../../settings/parts/form.tsx';
import { SuggestedTemplates } from './suggested-templates.tsx';
import { Templates } from './templates.tsx';

const WINDOW_HOURS = 24;

export function FollowUpSettings() {
  return (
    <Page
      title="Follow-ups"
      description="One nudge for a lead who has gone quiet, and never a second."
      width={SETTINGS_WIDTH}
    >
      <Loaded query={useApi(settingsApi.general)}>
        {({ followUps, officeHours }) => <Form saved={followUps} hasHours={officeHours.length > 0} />}
      </Loaded>
      <SuggestedTemplates />
    </Page>
  );
}

function Form({ saved, hasHours }: { saved: FollowUps; hasHours: boolean }) {
  const { slug } = useWorkspace();
  const form = useSettingsForm({ followUps: saved });
  const save = useSave(settingsApi.changeGeneral, form);
  const { quietHours, maxAgeDays, templates } = form.values.followUps;
  const number = {
    allowDecimal: false,
    allowNegative: false,
    hideControls: true,
    required: true,
    ...HINT_BELOW,
  };
  return (
    <SettingsForm action={save} isDirty={form.isDirty()} onSave={() => save.mutate({ body: form.values })}>
      <Switch label="Send follow-ups" {...form.getInputProps('followUps.enabled', { type: 'checkbox' })} />
      <SimpleGrid {...PAIR}>
        <NumberInput
          label="Hours of silence"
          description="Counted from their last message."
          {...number}
          {...form.getInputProps('followUps.quietHours')}
        />
        <NumberInput
          label="Give up after, in days"
          description={
            quietHours >= maxAgeDays * 24
              ? 'This is not after the silence, so nobody would be nudged.'
              : 'So that switching this on wakes no old leads.'
          }
          {...number}
          {...form.getInputProps('followUps.maxAgeDays')}
        />
      </SimpleGrid>
      <Alert color={quietHours >= WINDOW_HOURS ? 'yellow' : 'gray'} py="xs" role="note">
        {quietHours >= WINDOW_HOURS
          ? "At 24 hours Meta's window has always closed, so every nudge is a template, which Meta charges for. A shorter time, such as 20 hours, avoids the template: the agent then writes the nudge itself."
          : "Within Meta's 24-hour window the agent writes the nudge itself. One that has to wait for office hours may still need a template."}
      </Alert>
      <Templates chosen={templates} onChange={(chosen) => form.setFieldValue('followUps.templates', chosen)} />
      <Text size="xs" c="dimmed">
        {hasHours ? 'Nudges go only in ' : 'Nudges can go at any hour until you set '}
        <TextLink to="/w/$slug/settings" params={{ slug }} inherit underline="always">
          office hours
        </TextLink>
        . None goes to someone who has asked to stop, or whose conversation is with people.
      </Text>
    </SettingsForm>
  );
}

import { Button, NumberInput, Select, SimpleGrid, TextInput } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { modelsApi, settingsApi } from '../../../src/contract/api/settings.ts';
import type { WorkspaceSettings } from '../../../src/contract/workspace.ts';
import { urlOf } from '../../api/client.ts';
import { useApi } from '../../api/hooks.ts';
import { useWorkspace } from '../../frame/workspace.ts';
import { Page, Section } from '../../parts/page.tsx';
import { Loaded } from '../../parts/states.tsx';
import { SETTINGS_WIDTH } from '../parts/connections.tsx';
import { HINT_BELOW, PAIR, SettingsForm, useSave, useSettingsForm } from '../parts/form.tsx';
import { FixedTexts } from './fixed-texts.tsx';
import { OfficeHoursForm } from './office-hours.tsx';
import { RetentionForm } from './retention.tsx';
import { TimeZoneField } from './time-zone.tsx';

export function General() {
  const settings = useApi(settingsApi.general);
  return (
    <Page title="General" width={SETTINGS_WIDTH}>
      <Loaded query={settings}>
        {(saved) => (
          <>
            <Basics saved={saved} />
            <Section
              title="Office hours"
              description="When your team is there. Outside them, a customer who waits for a person is told when you are back."
            >
              <OfficeHoursForm saved={saved.officeHours} />
            </Section>
            <Section title="Retention" description="How long this workspace keeps what people have said.">
              <RetentionForm saved={saved.retentionDays} />
            </Section>
            <Export />
            <Section
              title="Fixed texts"
              description="What Foyer says when no model writes the reply. An agent's own wording wins over these."
            >
              <FixedTexts saved={saved.texts} />
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Basics({ saved }: { saved: WorkspaceSettings }) {
  const { name, timezone, monthlyBudget = '', embeddings = null, transcription = null, judge = null, evalBar } = saved;
  const form = useSettingsForm(
    { name, timezone, monthlyBudget, embeddings, transcription, judge, evalBar },
    { numbers: ['monthlyBudget', 'evalBar'] },
  );
  const save = useSave(settingsApi.changeGeneral, form);
  const connections = useApi(modelsApi.list).data;
  const models = connections?.filter(({ settings }) => settings.api === 'openai');
  const connection = {
    ...HINT_BELOW,
    data: models?.map(({ key }) => key),
    placeholder: 'None',
    clearable: true,
    clearButtonProps: { 'aria-label': 'Use none' },
    nothingFoundMessage: "Add a connection with OpenAI's API under Models",
  };
  return (
    <SettingsForm action={save} isDirty={form.isDirty()} onSave={() => save.mutate({ body: form.changes() })}>
      <SimpleGrid {...PAIR}>
        <TextInput
          label="Name"
          description="Customers may see it in greetings."
          {...HINT_BELOW}
          {...form.getInputProps('name')}
        />
        <TimeZoneField {...form.getInputProps('timezone')} />
      </SimpleGrid>
      <NumberInput
        label="Monthly budget for models"
        description="In US dollars, practice included. At the cap, customers' messages go to the inbox and you get an alert."
        placeholder="No limit"
        leftSection="$"
        allowNegative={false}
        hideControls
        styles={{ wrapper: { maxWidth: 200 } }}
        {...HINT_BELOW}
        {...form.getInputProps('monthlyBudget')}
      />
      <SimpleGrid {...PAIR}>
        <Select
          label="Embeddings"
          description="A connection that lets search find by meaning as well as by words."
          {...connection}
          {...form.getInputProps('embeddings')}
        />
        <Select
          label="Transcription"
          description="A connection that turns voice notes into text."
          {...connection}
          {...form.getInputProps('transcription')}
        />
        <Select
          label="Judge of evals"
          description="A connection that scores tone and helpfulness."
          {...connection}
          data={connections?.filter(({ settings }) => settings.api !== 'none').map(({ key }) => key)}
          placeholder="Each agent's own model"
          nothingFoundMessage="Add a connection under Models"
          {...form.getInputProps('judge')}
        />
        <NumberInput
          label="Bar for evals"
          description="The share of scenarios that must pass to open the gate."
          rightSection="%"
          allowDecimal={false}
          hideControls
          {...HINT_BELOW}
          {...form.getInputProps('evalBar')}
        />
      </SimpleGrid>
    </SettingsForm>
  );
}

function Export() {
  const { slug } = useWorkspace();
  return (
    <Section
      title="Export"
      description="Settings, members, agents and knowledge as one file, which sets up the same workspace on any Foyer server. It holds no secrets and no conversations."
      actions={
        <Button
          component="a"
          href={urlOf(settingsApi.export, slug)}
          download
          variant="default"
          leftSection={<IconDownload size={16} />}
        >
          Download
        </Button>
      }
    >
      {null}
    </Section>
  );
}

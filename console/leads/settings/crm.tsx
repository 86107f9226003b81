import { Button, Group, NativeSelect, NumberInput, SimpleGrid, Text, TextInput } from '@mantine/core';
import { type CrmConnection, crmApi } from '../../../src/contract/api/lead-settings.ts';
import { CRMS, Temperature } from '../../../src/contract/lead.ts';
import { useAction, useApi } from '../../api/hooks.ts';
import { useWorkspace } from '../../frame/workspace.ts';
import { ButtonLink } from '../../parts/links.tsx';
import { Page } from '../../parts/page.tsx';
import { Loaded } from '../../parts/states.tsx';
import { Findings } from '../../settings/channels/findings.tsx';
import { Advanced } from '../../settings/parts/advanced.tsx';
import { SETTINGS_WIDTH } from '../../settings/parts/connections.tsx';
import { HINT_BELOW, PAIR, SecretField, SettingsForm, useSave, useSettingsForm } from '../../settings/parts/form.tsx';
import { GRADES } from '../grade.tsx';
import { Webhooks } from './webhooks.tsx';

const KINDS = [
  { value: 'none', label: 'None' },
  ...Object.entries(CRMS).map(([value, { label }]) => ({ value, label })),
];
const MAPPINGS = { statuses: 'status', subSources: 'sub-source' } as const;
const HUBSPOT_KEY =
  'In HubSpot: Development, Keys, Service keys. It needs crm.objects.contacts.read and .write, crm.objects.owners.read and crm.schemas.contacts.write.';

export function Crm() {
  return (
    <Page
      title="CRM"
      width={SETTINGS_WIDTH}
      description="Leads are kept in Foyer first, so a slow CRM never delays a reply."
    >
      <Loaded query={useApi(crmApi.get)}>{(connection) => <Connection {...connection} />}</Loaded>
      <Webhooks />
    </Page>
  );
}

function Connection({ settings, secrets }: CrmConnection) {
  const { slug } = useWorkspace();
  const form = useSettingsForm({ baseUrl: '', ...settings, apiKey: '', secretKey: '' }, { numbers: ['timeoutMs'] });
  const check = useAction(crmApi.check);
  const save = useSave(crmApi.change, form);
  const { kind } = form.values;
  const keepsSecrets = !form.isDirty('kind') && !form.isDirty('baseUrl');
  const secret = (field: keyof typeof secrets) => ({
    isSet: keepsSecrets && secrets[field],
    ...form.getInputProps(field),
  });

  const others = settings.kind !== 'none' && !form.isDirty() && (
    <Group gap="xs">
      <Button variant="default" size="xs" loading={check.isPending} onClick={() => check.mutate({})}>
        Check
      </Button>
      <ButtonLink
        to="/w/$slug/settings/consultants"
        params={{ slug }}
        search={{ import: true }}
        variant="default"
        size="xs"
      >
        Import users
      </ButtonLink>
    </Group>
  );
  const submit = () => save.mutate({ body: form.changes<object>() }, { onSuccess: check.reset });
  const mapping = (field: keyof typeof MAPPINGS, temperature: Temperature) => (
    <TextInput
      key={field + temperature}
      label={`${GRADES[temperature].label} ${MAPPINGS[field]}`}
      value={form.values[field][temperature] ?? ''}
      error={form.errors[`${field}.${temperature}`]}
      onChange={({ currentTarget: { value } }) => {
        const { [temperature]: _, ...rest } = form.values[field];
        form.setFieldValue(field, value ? { ...rest, [temperature]: value } : rest);
      }}
    />
  );

  return (
    <>
      <SettingsForm action={save} isDirty={form.isDirty()} onSave={submit} others={others}>
        <NativeSelect
          label="CRM"
          data={KINDS}
          description={kind === 'none' && 'With none, the Leads page is your CRM.'}
          {...HINT_BELOW}
          value={kind}
          onChange={(event) => form.setValues({ kind: event.currentTarget.value as typeof kind, baseUrl: '' })}
        />
        {kind === 'hubspot' && (
          <SecretField label="Service key" description={HUBSPOT_KEY} {...HINT_BELOW} {...secret('apiKey')} />
        )}
        {kind === 'leadrat' && (
          <>
            <TextInput
              label="Tenant"
              description="Your account's subdomain: “palm” for palm.leadrat.com."
              {...HINT_BELOW}
              {...form.getInputProps('tenant')}
            />
            <SimpleGrid {...PAIR}>
              <SecretField label="API key" {...secret('apiKey')} />
              <SecretField label="Secret key" {...secret('secretKey')} />
            </SimpleGrid>
          </>
        )}
        {kind !== 'none' && (
          <Advanced hasError={Object.keys(form.errors).some((field) => !/^(tenant|apiKey|secretKey)/.test(field))}>
            <SimpleGrid {...PAIR}>
              <TextInput label="Address" placeholder={CRMS[kind].baseUrl} {...form.getInputProps('baseUrl')} />
              <NumberInput label="Time limit, in milliseconds" hideControls {...form.getInputProps('timeoutMs')} />
            </SimpleGrid>
            {kind === 'leadrat' && (
              <>
                <TextInput label="Source of a new lead" {...form.getInputProps('leadSource')} />
                <Text size="sm" c="dimmed">
                  Every note starts with its grade, such as [HOT]. A grade can also set one of your statuses or a
                  sub-source, until your team moves the lead on.
                </Text>
                <SimpleGrid cols={{ base: 1, xs: 3 }}>
                  {Temperature.options.map((each) => mapping('statuses', each))}
                  {Temperature.options.map((each) => mapping('subSources', each))}
                </SimpleGrid>
              </>
            )}
          </Advanced>
        )}
      </SettingsForm>
      {check.data && <Findings findings={check.data} />}
    </>
  );
}

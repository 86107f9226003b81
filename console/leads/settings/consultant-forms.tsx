import { Checkbox, MultiSelect, NativeSelect, Stack, TagsInput, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { consultantsApi, crmApi, type ListedConsultant } from '../../../src/contract/api/lead-settings.ts';
import { useAction, useApi } from '../../api/hooks.ts';
import { FormDialog } from '../../parts/form-dialog.tsx';
import { LANGUAGES } from '../../parts/languages.ts';
import { Loaded } from '../../parts/states.tsx';
import { HINT_BELOW, useSettingsForm } from '../../settings/parts/form.tsx';

const BLANK = { name: '', email: '', languages: [] as string[], services: [] as string[], default: false, crmUser: '' };

export function ConsultantForm({
  saved,
  hasCrm,
  onClose,
}: {
  saved?: ListedConsultant;
  hasCrm: boolean;
  onClose(): void;
}) {
  const form = useSettingsForm({ ...BLANK, ...saved });
  const users = useApi(crmApi.users, {}, { enabled: hasCrm });
  const options = { form, quiet: true, done: 'Saved', onSuccess: onClose };
  const add = useAction(consultantsApi.add, options);
  const change = useAction(consultantsApi.change, options);
  const onSubmit = form.onSubmit(({ name }) => {
    const body = { ...form.changes<object>(), name };
    return saved ? change.mutate({ params: { key: saved.key }, body }) : add.mutate({ body });
  });
  const listed = (users.data ?? []).map(({ id, name }) => ({ value: id, label: name }));
  const linked = saved?.crmUser && !listed.some(({ value }) => value === saved.crmUser) ? [saved.crmUser] : [];
  return (
    <FormDialog
      title={saved ? 'Edit consultant' : 'Add a consultant'}
      submit="Save"
      action={saved ? change : add}
      onSubmit={onSubmit}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        description="As customers are told it."
        required
        data-autofocus
        {...HINT_BELOW}
        {...form.getInputProps('name')}
      />
      <TextInput
        label="Email"
        type="email"
        description="The member with this address can ask the agent about their leads."
        {...HINT_BELOW}
        {...form.getInputProps('email')}
      />
      <TagsInput
        label="Services"
        description="Words to find in what a lead wants, such as “visa” or “إقامة”. None means any."
        splitChars={[',', '،']}
        {...HINT_BELOW}
        {...form.getInputProps('services')}
      />
      <MultiSelect
        label="Languages"
        description="None means any."
        data={LANGUAGES}
        searchable
        {...HINT_BELOW}
        {...form.getInputProps('languages')}
      />
      {hasCrm && (
        <NativeSelect
          label="CRM user"
          description={users.error?.message ?? 'New records in the CRM are assigned to this user.'}
          data={[{ value: '', label: 'None' }, ...listed, ...linked]}
          {...HINT_BELOW}
          {...form.getInputProps('crmUser')}
        />
      )}
      <Checkbox label="Gets the leads that nobody else fits" {...form.getInputProps('default', { type: 'checkbox' })} />
    </FormDialog>
  );
}

export function ImportUsers({ consultants, onClose }: { consultants: ListedConsultant[]; onClose(): void }) {
  const form = useForm({ initialValues: { ids: [] as string[] } });
  const users = useApi(crmApi.users);
  const add = useAction(crmApi.importUsers, { form, quiet: true, done: 'Imported', onSuccess: onClose });
  const unlinked = users.data?.filter(({ id }) => !consultants.some(({ crmUser }) => crmUser === id));
  return (
    <FormDialog
      title="Import the CRM's users"
      submit="Import"
      action={add}
      onSubmit={form.onSubmit((body) => add.mutate({ body }))}
      onClose={onClose}
    >
      <Loaded
        query={{ ...users, data: unlinked }}
        empty={<Text size="sm">The CRM has no active user who is not a consultant already.</Text>}
      >
        {(items) => (
          <Checkbox.Group label="Who takes leads?" {...form.getInputProps('ids')}>
            <Stack gap="xs" my="xs">
              {items.map(({ id, name, email }) => (
                <Checkbox key={id} value={id} label={<bdi>{name}</bdi>} description={email} />
              ))}
            </Stack>
          </Checkbox.Group>
        )}
      </Loaded>
    </FormDialog>
  );
}

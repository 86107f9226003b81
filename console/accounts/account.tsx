import { Button, Divider, PasswordInput, Stack } from '@mantine/core';
import { useForm } from '@mantine/form';
import { accountsApi } from '../../src/contract/api/accounts.ts';
import { peopleApi } from '../../src/contract/api/people.ts';
import { urlOf } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { Page, Section } from '../parts/page.tsx';
import { FormError } from '../parts/states.tsx';
import { ApiKeys } from './api-keys.tsx';
import { ChatAccounts } from './chat-accounts.tsx';
import { NewPasswordInput } from './new-password.tsx';

export function AccountPage() {
  const { account } = useWorkspace();
  return (
    <Page title="Account" description={`Signed in as ${account.email}.`} width={720}>
      <Divider />
      <ChatAccounts />
      <Divider />
      <ChangePassword />
      <Divider />
      <ApiKeys />
      <Divider />
      <OwnData />
    </Page>
  );
}

function OwnData() {
  const { slug } = useWorkspace();
  return (
    <Section
      title="Your data"
      description="Your conversations with this workspace's agents. Nobody else can export them."
    >
      <Button component="a" href={urlOf(peopleApi.exportOwn, slug)} download variant="default" w="fit-content">
        Export
      </Button>
    </Section>
  );
}

function ChangePassword() {
  const form = useForm({ initialValues: { currentPassword: '', newPassword: '' } });
  const change = useAction(accountsApi.changePassword, {
    form,
    quiet: true,
    done: 'Password changed',
    onSuccess: form.reset,
  });
  return (
    <Section title="Password" description="Changing it signs you out everywhere else.">
      <form onSubmit={form.onSubmit((body) => change.mutate({ body }))}>
        <Stack maw={360} gap="sm">
          <PasswordInput
            label="Current password"
            autoComplete="current-password"
            {...form.getInputProps('currentPassword')}
          />
          <NewPasswordInput label="New password" {...form.getInputProps('newPassword')} />
          <FormError error={change.error} />
          <Button type="submit" variant="default" w="fit-content" loading={change.isPending}>
            Change password
          </Button>
        </Stack>
      </form>
    </Section>
  );
}

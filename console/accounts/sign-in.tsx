import { Button, PasswordInput, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useSearch } from '@tanstack/react-router';
import { accountsApi } from '../../src/contract/api/accounts.ts';
import { useAction } from '../api/hooks.ts';
import { FormError } from '../parts/states.tsx';
import { Doorway } from './doorway.tsx';

export function SignIn() {
  const { next = '/' } = useSearch({ from: '/sign-in' });
  const form = useForm({ initialValues: { email: '', password: '' } });
  // A fresh load, so that nothing fetched for the last person is still in memory.
  const signIn = useAction(accountsApi.signIn, { form, quiet: true, onSuccess: () => location.replace(next) });
  return (
    <Doorway title="Sign in to Foyer">
      <form onSubmit={form.onSubmit((body) => signIn.mutate({ body }))}>
        <Stack>
          <TextInput label="Email" type="email" autoComplete="username" autoFocus {...form.getInputProps('email')} />
          <PasswordInput label="Password" autoComplete="current-password" {...form.getInputProps('password')} />
          <FormError error={signIn.error} />
          <Button type="submit" loading={signIn.isPending}>
            Sign in
          </Button>
        </Stack>
      </form>
    </Doorway>
  );
}

import { Button, Code, PasswordInput, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useSearch } from '@tanstack/react-router';
import { accountsApi } from '../../src/contract/api/accounts.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { FormError } from '../parts/states.tsx';
import { Doorway } from './doorway.tsx';

const NO_OWNER = 'This server has no owner yet. Open the one-time link that Foyer printed when it started.';

export function SignIn() {
  const { next = '/' } = useSearch({ from: '/sign-in' });
  const { data: session } = useApi(accountsApi.session);
  return (
    <Doorway title="Sign in to Foyer" description={session?.hasOwner === false && NO_OWNER}>
      <SignInForm next={next} />
      <Text size="xs" c="dimmed">
        Forgotten your password? Whoever runs this server can make you a link with{' '}
        <Code style={{ whiteSpace: 'nowrap' }}>foyer reset-password</Code>.
      </Text>
    </Doorway>
  );
}

/** With no `next`, the page stays where it is. */
export function SignInForm({ next }: { next?: string }) {
  const form = useForm({ initialValues: { email: '', password: '' } });
  const signIn = useAction(accountsApi.signIn, { form, quiet: true, loads: next ? () => next : undefined });
  return (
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
  );
}

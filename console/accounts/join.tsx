import { Anchor, Button, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useLocation } from '@tanstack/react-router';
import { useState } from 'react';
import { type Account, accountsApi } from '../../src/contract/api/accounts.ts';
import { linksApi, type Offer } from '../../src/contract/api/links.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { ROLES } from '../members/roles.ts';
import { ButtonLink } from '../parts/links.tsx';
import { FormError, Loaded } from '../parts/states.tsx';
import { Doorway } from './doorway.tsx';
import { NewPasswordInput } from './new-password.tsx';
import { SignInForm } from './sign-in.tsx';
import { SignOutButton } from './sign-out.tsx';

/** Where every one-time link leads. */
export function Join() {
  const token = useLocation({ select: ({ hash }) => hash });
  const link = useApi(linksApi.read, { body: { token } });
  const session = useApi(accountsApi.session);
  if (link.error?.isRefusal) {
    return (
      <Doorway
        title="This link no longer works"
        description="It has been used, has expired, or was replaced. Ask for a new one, or sign in."
      >
        <ButtonLink to="/" variant="default">
          Go to Foyer
        </ButtonLink>
      </Doorway>
    );
  }
  return (
    <Loaded query={link}>
      {(offer) =>
        offer.kind === 'reset' ? (
          <Reset token={token} email={offer.email} />
        ) : (
          <Loaded query={session}>{({ account }) => <Accept token={token} offer={offer} account={account} />}</Loaded>
        )
      }
    </Loaded>
  );
}

interface AcceptProps {
  token: string;
  offer: Exclude<Offer, { kind: 'reset' }>;
  /** Whoever is signed in. */
  account: Account | null;
}

function Accept({ token, offer, account }: AcceptProps) {
  const invitation = offer.kind === 'invitation' ? offer : undefined;
  const [hasAccount, setHasAccount] = useState(false);
  const name = invitation && invitation.name !== invitation.email ? invitation.name : '';
  const form = useForm({ initialValues: { account: { name, email: invitation?.email ?? '', password: '' } } });
  const redeem = useAction(linksApi.redeem, { form, quiet: true, loads: ({ slug }) => (slug ? `/w/${slug}` : '/') });
  const heading = invitation
    ? {
        title: `Join ${invitation.workspace}`,
        description: `This invitation is for ${invitation.email}, with the role ${ROLES[invitation.role].label}.`,
      }
    : { title: 'Welcome to Foyer', description: 'Create the account that owns this server.' };

  if (account) {
    return (
      <Doorway {...heading}>
        <Stack gap="xs">
          <FormError error={redeem.error} />
          <Button loading={redeem.isPending} onClick={() => redeem.mutate({ body: { token } })}>
            Continue as {account.email}
          </Button>
          <SignOutButton />
        </Stack>
      </Doorway>
    );
  }
  return (
    <Doorway {...heading}>
      {hasAccount ? (
        <SignInForm />
      ) : (
        <form onSubmit={form.onSubmit((values) => redeem.mutate({ body: { token, ...values } }))}>
          <Stack>
            <TextInput label="Your name" autoComplete="name" autoFocus {...form.getInputProps('account.name')} />
            <TextInput label="Email" type="email" autoComplete="username" {...form.getInputProps('account.email')} />
            <NewPasswordInput label="Password" {...form.getInputProps('account.password')} />
            <FormError error={redeem.error} />
            <Button type="submit" loading={redeem.isPending}>
              Create account
            </Button>
          </Stack>
        </form>
      )}
      {invitation && (
        <Text ta="center">
          <Anchor component="button" size="sm" onClick={() => setHasAccount(!hasAccount)}>
            {hasAccount ? 'I need a new account' : 'I already have an account'}
          </Anchor>
        </Text>
      )}
    </Doorway>
  );
}

function Reset({ token, email }: { token: string; email: string }) {
  const form = useForm({ initialValues: { password: '' } });
  const reset = useAction(linksApi.reset, { form, quiet: true, loads: () => '/' });
  return (
    <Doorway title="Set a new password" description={`This signs ${email} out everywhere else.`}>
      <form onSubmit={form.onSubmit(({ password }) => reset.mutate({ body: { token, password } }))}>
        <Stack>
          <NewPasswordInput label="New password" autoFocus {...form.getInputProps('password')} />
          <FormError error={reset.error} />
          <Button type="submit" loading={reset.isPending}>
            Set password
          </Button>
        </Stack>
      </form>
    </Doorway>
  );
}

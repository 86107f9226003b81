import { Button, type ButtonProps } from '@mantine/core';
import { accountsApi } from '../../src/contract/api/accounts.ts';
import { useAction } from '../api/hooks.ts';

export function SignOutButton(props: ButtonProps) {
  const signOut = useAction(accountsApi.signOut);
  return (
    <Button variant="default" loading={signOut.isPending} onClick={() => signOut.mutate({})} {...props}>
      Sign out
    </Button>
  );
}

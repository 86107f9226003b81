import { useRouter } from '@tanstack/react-router';
import { type ReactNode, useEffect } from 'react';
import { type Account, accountsApi, type Membership } from '../../src/contract/api/accounts.ts';
import { useApi } from '../api/hooks.ts';
import { Loaded } from '../parts/states.tsx';

/** Shows its children to someone who is signed in. Anyone else signs in first, and then comes back here. */
export function SignedIn({ children }: { children(account: Account, workspaces: Membership[]): ReactNode }) {
  return (
    <Loaded query={useApi(accountsApi.session)}>
      {({ account, workspaces }) => (account ? children(account, workspaces) : <ToSignIn />)}
    </Loaded>
  );
}

function ToSignIn() {
  const router = useRouter();
  useEffect(() => {
    const { pathname, href } = router.latestLocation;
    if (pathname === '/sign-in') return;
    void router.navigate({ to: '/sign-in', search: { next: pathname === '/' ? undefined : href }, replace: true });
  }, [router]);
  return null;
}

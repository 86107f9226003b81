import { Navigate } from '@tanstack/react-router';
import { lastWorkspace } from '../frame/last-workspace.ts';
import { SignedIn } from '../frame/signed-in.tsx';
import { Doorway } from './doorway.tsx';
import { SignOutButton } from './sign-out.tsx';

export function Home() {
  return (
    <SignedIn>
      {(account, workspaces) => {
        const open = workspaces.filter(({ suspended }) => !suspended);
        const chosen = open.find(({ slug }) => slug === lastWorkspace.get()) ?? open[0];
        if (chosen) return <Navigate to="/w/$slug" params={{ slug: chosen.slug }} replace />;
        if (account.ownsServer) return <Navigate to="/server" replace />;
        const advice =
          workspaces.length > 0 ? "Yours is suspended. Ask the server's owner." : 'Ask an admin for a link.';
        return (
          <Doorway title="No workspace is open to you" description={advice}>
            <SignOutButton />
          </Doorway>
        );
      }}
    </SignedIn>
  );
}

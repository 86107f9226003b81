import { Navigate } from '@tanstack/react-router';
import { SignedIn } from '../frame/signed-in.tsx';
import { Doorway } from './doorway.tsx';

export function Home() {
  return (
    <SignedIn>
      {(_, workspaces) => {
        const open = workspaces.find(({ suspended }) => !suspended);
        if (open) return <Navigate to="/w/$slug" params={{ slug: open.slug }} replace />;
        return <Doorway title="You are in no workspace" description="Ask an admin for an invitation link." />;
      }}
    </SignedIn>
  );
}

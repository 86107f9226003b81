import { type ShouldBlockFn, useBlocker } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Confirm } from './confirm.tsx';

interface AskBeforeLeavingProps {
  /** Which moves would lose the edits. Default: all. */
  when?: ShouldBlockFn;
  /** What would be lost. */
  children: ReactNode;
}

/** Guards edits that are not saved, for as long as it is rendered. */
export function AskBeforeLeaving({ when = () => true, children }: AskBeforeLeavingProps) {
  const leaving = useBlocker({ shouldBlockFn: when, withResolver: true });
  if (leaving.status !== 'blocked') return null;
  return (
    <Confirm title="Leave without saving?" action="Leave" danger onConfirm={leaving.proceed} onClose={leaving.reset}>
      {children}
    </Confirm>
  );
}

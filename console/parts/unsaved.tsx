import { type ShouldBlockFn, useBlocker } from '@tanstack/react-router';
import { type ReactNode, useEffect } from 'react';
import { Confirm } from './confirm.tsx';

export type Edits = 'unsaved' | 'saving' | 'saved';

interface AskBeforeLeavingProps {
  /** A move waits for a save that is on its way, and is asked about only if that fails. Default: unsaved. */
  edits?: Edits;
  /** Which moves would lose the edits. Default: all. */
  when?: ShouldBlockFn;
  /** What would be lost. */
  children: ReactNode;
}

/** A move that changes more than the address's query. */
export const toAnotherPage: ShouldBlockFn = ({ current, next }) => current.pathname !== next.pathname;

/** Guards edits that are not saved, for as long as it is rendered. */
export function AskBeforeLeaving({ edits = 'unsaved', when = () => true, children }: AskBeforeLeavingProps) {
  const { proceed, reset } = useBlocker({ shouldBlockFn: when, disabled: edits === 'saved', withResolver: true });
  useEffect(() => {
    if (edits === 'saved') proceed?.();
  }, [edits, proceed]);
  if (!proceed || edits !== 'unsaved') return null;
  return (
    <Confirm title="Leave without saving?" action="Leave" danger onConfirm={proceed} onClose={reset}>
      {children}
    </Confirm>
  );
}

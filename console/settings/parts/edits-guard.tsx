import { createContext, type Dispatch, type ReactNode, type SetStateAction, use, useEffect, useState } from 'react';
import { AskBeforeLeaving, type Edits, toAnotherPage } from '../../parts/unsaved.tsx';

interface GuardedForm {
  edits: Edits;
}

const SetForms = createContext<Dispatch<SetStateAction<GuardedForm[]>> | null>(null);

/** Asks once before a page is left, however many of its forms have edits. */
export function EditsGuard({ children }: { children: ReactNode }) {
  const [forms, setForms] = useState<GuardedForm[]>([]);
  const some = (edits: Edits) => forms.find((form) => form.edits === edits)?.edits;
  return (
    <SetForms value={setForms}>
      {children}
      <AskBeforeLeaving edits={some('unsaved') ?? some('saving') ?? 'saved'} when={toAnotherPage}>
        Your edits on this page will be lost.
      </AskBeforeLeaving>
    </SetForms>
  );
}

/** Tells the guard above how a form's edits stand. */
export function useEditsGuard(edits: Edits): void {
  const setForms = use(SetForms);
  if (!setForms) throw new Error('A settings form must be inside an EditsGuard.');
  useEffect(() => {
    const form = { edits };
    setForms((forms) => [...forms, form]);
    return () => setForms((forms) => forms.filter((other) => other !== form));
  }, [setForms, edits]);
}

import { Modal, type ModalProps } from '@mantine/core';
import { useLayoutEffect } from 'react';

/** A modal that is open for as long as it is rendered, and then gives the focus back. */
export function Dialog(props: Omit<ModalProps, 'opened'>) {
  useLayoutEffect(() => {
    const focused = document.activeElement as HTMLElement | null;
    // A menu's item will be gone by then, so the menu's button stands in for it.
    const menuButton = focused?.closest('[role=menu]')?.getAttribute('aria-labelledby');
    return () => (menuButton ? document.getElementById(menuButton) : focused)?.focus();
  }, []);
  return <Modal opened returnFocus={false} {...props} />;
}

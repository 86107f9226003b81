import type { ReactNode, Ref } from 'react';
import classes from './message-log.module.css';

/** The scrolling part of a conversation. Its latest message is at `top: 0`. */
export function MessageLog({ ref, children }: { ref: Ref<HTMLDivElement>; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div ref={ref} className={classes.scroller} role="log" aria-label="Messages" tabIndex={0}>
      {children}
    </div>
  );
}

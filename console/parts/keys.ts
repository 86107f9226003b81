import type { KeyboardEvent } from 'react';

/** Enter sends a message, except on a phone, whose keyboard has no other way to a new line. */
export const isSendKey = ({ key, shiftKey, nativeEvent }: KeyboardEvent): boolean =>
  key === 'Enter' && !shiftKey && !nativeEvent.isComposing && !matchMedia('(pointer: coarse)').matches;

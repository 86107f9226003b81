import { Text, type TextProps } from '@mantine/core';

/** Anything that a person wrote: each paragraph reads in its own direction, and line breaks are kept. */
export function Written({ style, ...props }: TextProps & { children: string | null | undefined }) {
  const wrapping = props.truncate ? {} : ({ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' } as const);
  return <Text dir="auto" {...props} style={[{ unicodeBidi: 'plaintext', ...wrapping }, style]} />;
}

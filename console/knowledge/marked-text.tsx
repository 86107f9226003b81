import { Button, Mark, Text } from '@mantine/core';
import { Fragment, useState } from 'react';

/** More than this makes the page slow to lay out. */
const SHOWN_AT_ONCE = 50_000;

/** A person's text with some stretches highlighted. Each paragraph reads in its own direction. */
export function MarkedText({ text, marks }: { text: string; marks: { start: number; end: number }[] }) {
  const [length, setLength] = useState(SHOWN_AT_ONCE);
  const shown = marks.filter(({ start }) => start < length);
  return (
    <>
      <Text size="sm" dir="auto" style={{ unicodeBidi: 'plaintext', whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {shown.map(({ start, end }, position) => (
          <Fragment key={start}>
            {text.slice(shown[position - 1]?.end, start)}
            <Mark bg="yellow.2" c="gray.9" px={2}>
              {text.slice(start, end)}
            </Mark>
          </Fragment>
        ))}
        {text.slice(shown.at(-1)?.end, length)}
      </Text>
      {text.length > length && (
        <Button variant="default" size="xs" onClick={() => setLength(length * 2)}>
          Show more
        </Button>
      )}
    </>
  );
}

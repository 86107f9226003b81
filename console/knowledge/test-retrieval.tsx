import { Anchor, Badge, Button, Card, Group, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { useParams } from '@tanstack/react-router';
import { useState } from 'react';
import { knowledgeApi } from '../../src/contract/api/knowledge.ts';
import type { Passage } from '../../src/contract/knowledge.ts';
import { useApi } from '../api/hooks.ts';
import { Loaded } from '../parts/states.tsx';
import { useAddress } from './address.ts';
import { MarkedText } from './marked-text.tsx';

type Asker = 'customer' | 'member';

const ASKERS = [
  { value: 'customer', label: 'As a customer' },
  { value: 'member', label: 'As a member' },
];
const MASK = /\[unverified figure]/g;

/** Shows what the agent would be given for a message, and follows changes to the documents. */
export function TestRetrieval() {
  const { agent } = useParams({ strict: false });
  const [typed, setTyped] = useState('');
  const [query, setQuery] = useState('');
  const [as, setAs] = useState<Asker>('customer');
  const given = useApi(knowledgeApi.testRetrieval, { body: { query, as, agent } }, { enabled: query !== '' });

  function type(text: string) {
    setTyped(text);
    if (!text) setQuery('');
  }

  return (
    <Stack gap="sm">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          setQuery(typed.trim());
        }}
      >
        <Group gap="xs" align="flex-end">
          <TextInput
            type="search"
            label="Test retrieval"
            placeholder="Type a message to see what the agent would be given"
            flex="1 1 18rem"
            value={typed}
            onChange={(event) => type(event.currentTarget.value)}
          />
          <NativeSelect
            aria-label="Who asks"
            data={ASKERS}
            value={as}
            onChange={(event) => setAs(event.currentTarget.value as Asker)}
          />
          <Button type="submit" variant="default">
            Test
          </Button>
        </Group>
      </form>
      {query && (
        <Stack component="section" aria-label="What the agent would be given" aria-live="polite" gap="xs">
          <Loaded query={given}>{({ passages }) => <Passages passages={passages} />}</Loaded>
        </Stack>
      )}
    </Stack>
  );
}

function Passages({ passages }: { passages: Passage[] }) {
  const [, go] = useAddress();
  if (passages.length === 0) {
    return (
      <Text c="dimmed" size="sm">
        No passage is close enough, so the agent would start with none. It can still search in other words.
      </Text>
    );
  }
  return passages.map(({ document, text }, rank) => {
    const masks = [...text.matchAll(MASK)].map(({ 0: mask, index }) => ({ start: index, end: index + mask.length }));
    return (
      <Card key={rank} py="xs" px="sm">
        <Group gap="xs" mb={2} wrap="nowrap">
          <Anchor component="button" size="sm" fw={500} lh={1.9} truncate onClick={() => go({ document: document.id })}>
            <bdi>{document.title}</bdi>
          </Anchor>
          {document.verified && <Badge color="green">Verified</Badge>}
          {masks.length > 0 && <Badge color="yellow">Figures masked</Badge>}
        </Group>
        <MarkedText text={text} marks={masks} />
      </Card>
    );
  });
}

import { Accordion, Group, SimpleGrid, Text } from '@mantine/core';
import { useState } from 'react';
import { type DocumentFilter, knowledgeApi } from '../../src/contract/api/knowledge.ts';
import { usePages } from '../api/hooks.ts';
import { Loaded, LoadMore } from '../parts/states.tsx';
import { DocumentCard } from './document-card.tsx';

/** Each open section is a request of its own. */
const OPEN_AT_FIRST = 8;

interface CategoriesProps {
  categories: { name: string; documents: number }[];
  filter: DocumentFilter;
}

export function Categories({ categories, filter }: CategoriesProps) {
  const [chosen, setChosen] = useState(new Map<string, boolean>());
  // Mantine builds element IDs from a section's value, which therefore can hold no spaces.
  const sections = categories.map((category, position) => {
    const value = encodeURIComponent(category.name);
    return { ...category, value, open: chosen.get(value) ?? position < OPEN_AT_FIRST };
  });
  const choose = (open: string[]) => setChosen(new Map(sections.map(({ value }) => [value, open.includes(value)])));

  return (
    <Accordion
      multiple
      order={2}
      chevronPosition="left"
      value={sections.filter(({ open }) => open).map(({ value }) => value)}
      onChange={choose}
      styles={{
        item: { border: 0 },
        control: { paddingInline: 0 },
        content: { padding: '0 0 0.75rem' },
        chevron: { marginInline: '0 0.5rem' },
      }}
    >
      {sections.map(({ name, documents, value, open }) => (
        <Accordion.Item key={value} value={value}>
          <Accordion.Control>
            <Group component="span" gap="xs" wrap="nowrap">
              <Text span fw={600} lh={1.9} truncate>
                <bdi>{name}</bdi>
              </Text>
              <Text span c="dimmed" size="sm">
                {documents}
              </Text>
            </Group>
          </Accordion.Control>
          <Accordion.Panel>{open && <Documents category={name} filter={filter} />}</Accordion.Panel>
        </Accordion.Item>
      ))}
    </Accordion>
  );
}

function Documents({ category, filter }: { category: string; filter: DocumentFilter }) {
  const documents = usePages(knowledgeApi.list, { query: { ...filter, category, limit: 24 } }, { keepPrevious: true });
  return (
    <>
      <Loaded query={documents}>
        {(items) => (
          <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xs">
            {items.map((document) => (
              <DocumentCard key={document.id} document={document} />
            ))}
          </SimpleGrid>
        )}
      </Loaded>
      <LoadMore query={documents} />
    </>
  );
}

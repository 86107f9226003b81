import { Button, Card, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { IconBook2, IconSearch } from '@tabler/icons-react';
import { useState } from 'react';
import { type DocumentFilter, knowledgeApi } from '../../src/contract/api/knowledge.ts';
import { useApi } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { SearchField } from '../parts/search-field.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { useAddress } from './address.ts';
import { Categories } from './categories.tsx';
import { DocumentDrawer } from './document-drawer.tsx';
import { DocumentForm } from './document-form.tsx';
import { ImportDialog } from './import-dialog.tsx';
import { Imports } from './imports.tsx';
import { SamplesNotice } from './samples.tsx';
import { TestRetrieval } from './test-retrieval.tsx';

const FILTERS: { value: DocumentFilter['show'] | ''; label: string }[] = [
  { value: '', label: 'All documents' },
  { value: 'unverified-figures', label: 'Unverified figures' },
  { value: 'verified', label: 'Verified' },
  { value: 'members-only', label: 'Members only' },
  { value: 'restricted', label: 'Restricted' },
  { value: 'disabled', label: 'Disabled' },
];

/** The workspace's documents, which all its agents share. */
export function KnowledgeTab() {
  const { can } = useWorkspace();
  const [address, go] = useAddress();
  const { search } = address;
  const [adding, setAdding] = useState<'write' | 'import'>();
  const filter = { search, show: address.show };
  const categories = useApi(knowledgeApi.categories, { query: filter }, { keepPrevious: true });
  const filtered = Boolean(search || address.show);

  return (
    <Stack maw={960} mx="auto" px={{ base: 'md', sm: 'xl' }} py="lg">
      {can('admin') && <SamplesNotice />}
      <Card component="header" bg="var(--foyer-panel)">
        <TestRetrieval />
      </Card>
      <Group gap="xs">
        <SearchField
          aria-label="Search documents"
          placeholder="Search documents"
          flex="1 1 14rem"
          search={search}
          onSearch={(search) => go({ search })}
        />
        <NativeSelect
          aria-label="Show"
          data={FILTERS as { value: string; label: string }[]}
          value={address.show ?? ''}
          onChange={(event) => go({ show: (event.currentTarget.value || undefined) as DocumentFilter['show'] })}
        />
        {can('admin') && (
          <>
            <Button variant="default" onClick={() => setAdding('import')}>
              Import
            </Button>
            <Button onClick={() => setAdding('write')}>Write</Button>
          </>
        )}
      </Group>
      {can('admin') && <Imports />}
      <Loaded query={categories}>
        {({ categories }) => {
          if (categories.length > 0) return <Categories categories={categories} filter={filter} />;
          return filtered ? (
            <Empty icon={IconSearch} title="No document matches">
              Try other words, or show all documents.
            </Empty>
          ) : (
            <Empty icon={IconBook2} title="No documents yet">
              Import a brochure, a price list or a web page, and the agent will answer from it.
            </Empty>
          );
        }}
      </Loaded>
      <Text c="dimmed" size="xs">
        All agents of this workspace share these documents. A change counts from the next message, with no publishing.
      </Text>
      {address.document && <DocumentDrawer id={address.document} onClose={() => go({ document: undefined })} />}
      {adding === 'write' && <DocumentForm onClose={() => setAdding(undefined)} />}
      {adding === 'import' && <ImportDialog onClose={() => setAdding(undefined)} />}
    </Stack>
  );
}

import { Button, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { knowledgeApi } from '../../src/contract/api/knowledge.ts';
import { usePages } from '../api/hooks.ts';
import { DocumentCard } from '../knowledge/document-card.tsx';
import { DocumentForm } from '../knowledge/document-form.tsx';
import { ImportDialog } from '../knowledge/import-dialog.tsx';
import { Imports } from '../knowledge/imports.tsx';
import { Section } from '../parts/page.tsx';
import { Loaded, LoadMore } from '../parts/states.tsx';

export function Documents({ matter }: { matter: string }) {
  const documents = usePages(knowledgeApi.list, { query: { matter } });
  const [adding, setAdding] = useState<'write' | 'import'>();
  const close = () => setAdding(undefined);
  const actions = (
    <>
      <Button variant="default" size="xs" onClick={() => setAdding('import')}>
        Import
      </Button>
      <Button variant="default" size="xs" onClick={() => setAdding('write')}>
        Write
      </Button>
    </>
  );
  const none = (
    <Text size="sm" c="dimmed">
      None yet.
    </Text>
  );
  return (
    <Section title="Documents" description="The agent reads these and the general knowledge." actions={actions}>
      <Imports />
      <Loaded query={documents} empty={none}>
        {(items) => (
          <Stack gap="xs">
            {items.map((document) => (
              <DocumentCard key={document.id} document={document} />
            ))}
          </Stack>
        )}
      </Loaded>
      <LoadMore query={documents} />
      {adding === 'write' && <DocumentForm matter={matter} onClose={close} />}
      {adding === 'import' && <ImportDialog matter={matter} onClose={close} />}
    </Section>
  );
}

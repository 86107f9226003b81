import { Anchor, Badge, Button, Card, Group, Progress, Stack, Text } from '@mantine/core';
import { type Import, knowledgeApi } from '../../src/contract/api/knowledge.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { useAddress } from './address.ts';

/** The viewer's imports as they are read, and how each went. */
export function Imports() {
  const imports = useApi(knowledgeApi.imports).data?.imports ?? [];
  const clear = useAction(knowledgeApi.clearImports);
  if (imports.length === 0) return null;
  return (
    <Card component="section" aria-label="Imports" py="xs" px="sm">
      <Group justify="space-between" mb={4}>
        <Text fw={600} size="sm">
          Imports
        </Text>
        {imports.some(({ state }) => state !== 'reading') && (
          <Button variant="subtle" color="gray" size="compact-xs" onClick={() => clear.mutate({})}>
            Clear finished
          </Button>
        )}
      </Group>
      <Stack gap="xs" aria-live="polite">
        {imports.map((each) => (
          <ImportRow key={each.id} {...each} />
        ))}
      </Stack>
    </Card>
  );
}

function ImportRow({ source, state, progress, warnings, reason, documentId }: Import) {
  const [, go] = useAddress();
  const name = <bdi>{source}</bdi>;
  return (
    <div>
      <Group justify="space-between" wrap="nowrap" gap="xs">
        {state === 'done' && documentId ? (
          <Anchor component="button" size="sm" truncate onClick={() => go({ document: documentId })}>
            {name}
          </Anchor>
        ) : (
          <Text size="sm" truncate>
            {name}
          </Text>
        )}
        {state === 'reading' && (
          <Progress aria-label={`Reading ${source}`} value={Math.max(5, progress * 100)} animated w={120} flex="none" />
        )}
        {state === 'failed' && <Badge color="red">Not imported</Badge>}
        {state === 'done' &&
          (warnings.length > 0 ? <Badge color="yellow">Check it</Badge> : <Badge color="green">Imported</Badge>)}
      </Group>
      {(reason ? [reason] : warnings).map((note) => (
        <Text key={note} c="dimmed" size="xs">
          {note}
        </Text>
      ))}
    </div>
  );
}

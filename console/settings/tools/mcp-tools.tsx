import { Badge, Button, Checkbox, Group, Text } from '@mantine/core';
import { deepEqual } from '@tanstack/react-router';
import { useState } from 'react';
import { toolsApi } from '../../../src/contract/api/tools.ts';
import type { McpTool } from '../../../src/contract/tool.ts';
import { useAction } from '../../api/hooks.ts';
import { Section } from '../../parts/page.tsx';
import { FormError } from '../../parts/states.tsx';
import { SettingsForm } from '../parts/form.tsx';

export function McpTools({ name: key, saved }: { name: string; saved: McpTool[] }) {
  const [edited, setEdited] = useState<string[]>();
  const chosen = edited ?? saved.map(({ name }) => name);
  const discover = useAction(toolsApi.discover, { quiet: true });
  const save = useAction(toolsApi.change, { quiet: true, done: 'Saved' });
  const offered = discover.data ?? saved;
  const tools = offered.filter(({ name }) => chosen.includes(name));
  // The server may describe a chosen tool anew, or offer it no longer.
  const isDirty = tools.length !== saved.length || !tools.every((tool) => saved.some((each) => deepEqual(each, tool)));

  function submit(): void {
    // What was ticked while it saved stays, as a new edit.
    const onSuccess = () => setEdited((now) => (now === edited ? undefined : now));
    save.mutate({ params: { key }, body: { tools } }, { onSuccess });
  }

  const ask = (
    <Button variant="default" loading={discover.isPending} onClick={() => discover.mutate({ params: { key } })}>
      Discover tools
    </Button>
  );
  return (
    <Section
      title="Its tools"
      description="Agents get only those that you choose, as they are described now. The server cannot change them later."
      actions={ask}
    >
      <FormError error={discover.error} />
      {discover.data?.length === 0 && <Text size="sm">The server offers no tools.</Text>}
      {(offered.length > 0 || isDirty) && (
        <SettingsForm action={save} isDirty={isDirty} onSave={submit}>
          {offered.map(({ name, description, readOnly }) => (
            <Group key={name} gap="xs" wrap="nowrap" align="flex-start" justify="space-between">
              <Checkbox
                label={name}
                description={<bdi>{description}</bdi>}
                checked={chosen.includes(name)}
                onChange={({ currentTarget }) =>
                  setEdited(currentTarget.checked ? [...chosen, name] : chosen.filter((each) => each !== name))
                }
                style={{ overflowWrap: 'anywhere' }}
              />
              <Badge color={readOnly ? 'gray' : 'yellow'} flex="none">
                {readOnly ? 'Says it only reads' : 'Makes changes'}
              </Badge>
            </Group>
          ))}
        </SettingsForm>
      )}
    </Section>
  );
}

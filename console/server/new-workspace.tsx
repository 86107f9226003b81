import { Button, Group, Radio, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useNavigate } from '@tanstack/react-router';
import { type FoundKey, type Starter, serverApi } from '../../src/contract/api/server.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { Page } from '../parts/page.tsx';
import { FormError, Loaded } from '../parts/states.tsx';
import { capitalised, keyFor } from '../parts/words.ts';
import { browsersTimeZone, TimeZoneField } from '../settings/general/time-zone.tsx';
import { offerOf } from '../settings/models/describe.ts';
import { NamingFields } from './naming.tsx';

const NO_KEY = 'none';

export function NewWorkspace() {
  return (
    <Page
      title="Pick a starter"
      description="You can talk to its agent at once, and change all of it later."
      width={820}
    >
      <Loaded query={useApi(serverApi.starters)}>{(choices) => <StarterForm {...choices} />}</Loaded>
    </Page>
  );
}

const startFrom = ({ key, name }: Starter) => ({ starter: key, name, slug: keyFor(name) });
const titleOf = ({ key }: Starter) => capitalised(key.replaceAll('-', ' '));

function StarterForm({ starters, foundKeys }: { starters: Starter[]; foundKeys: FoundKey[] }) {
  const navigate = useNavigate();
  const form = useForm({
    initialValues: {
      ...startFrom(starters[0] as Starter),
      timezone: browsersTimeZone(),
      foundKey: { variable: NO_KEY, model: '' },
    },
  });
  const create = useAction(serverApi.create, {
    form,
    quiet: true,
    onSuccess: (params) => navigate({ to: '/w/$slug/agents/$agent/playground', params }),
  });

  function chooseStarter(key: string): void {
    const starter = starters.find((each) => each.key === key);
    const named = starters.every(({ name }) => name !== form.values.name);
    form.setValues(named || !starter ? { starter: key } : startFrom(starter));
  }

  function chooseKey(variable: string): void {
    const model = foundKeys.find((key) => key.variable === variable)?.model ?? '';
    form.setFieldValue('foundKey', { variable, model });
  }

  const usesKey = form.values.foundKey.variable !== NO_KEY;
  const submit = form.onSubmit(({ foundKey, ...body }) =>
    create.mutate({ body: usesKey ? { ...body, foundKey } : body }),
  );
  return (
    <form onSubmit={submit}>
      <Stack gap="lg">
        <Radio.Group aria-label="Starter" value={form.values.starter} onChange={chooseStarter}>
          <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="sm">
            {starters.map((starter) => (
              <StarterCard key={starter.key} starter={starter} chosen={starter.key === form.values.starter} />
            ))}
          </SimpleGrid>
        </Radio.Group>
        <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="sm">
          <NamingFields form={form} />
          <TimeZoneField {...form.getInputProps('timezone')} />
        </SimpleGrid>
        {foundKeys.length > 0 && (
          <Radio.Group label="Model" value={form.values.foundKey.variable} onChange={chooseKey}>
            <Stack gap="sm" mt={6}>
              {foundKeys.map((found) => (
                <Radio key={found.variable} value={found.variable} {...offerOf(found)} />
              ))}
              <Radio value={NO_KEY} label="Decide later" description="Until then, the built-in answerer replies." />
            </Stack>
          </Radio.Group>
        )}
        {usesKey && <TextInput label="Model name" maw={372} {...form.getInputProps('foundKey.model')} />}
        <FormError error={create.error} />
        <Button type="submit" w="fit-content" loading={create.isPending}>
          Create workspace
        </Button>
      </Stack>
    </form>
  );
}

function StarterCard({ starter, chosen }: { starter: Starter; chosen: boolean }) {
  const outline = chosen ? '1px solid var(--mantine-primary-color-filled)' : undefined;
  return (
    <Radio.Card value={starter.key} p="md" bd={outline} display="flex" style={{ flexDirection: 'column', gap: 6 }}>
      <Group justify="space-between" w="100%">
        <Text fw={600}>{titleOf(starter)}</Text>
        <Radio.Indicator size="xs" />
      </Group>
      <Text size="sm" c="dimmed">
        {starter.description}
      </Text>
    </Radio.Card>
  );
}

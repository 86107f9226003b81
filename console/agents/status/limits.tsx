import { Button, Group, NumberInput, Stack } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { AgentSettings } from '../../../src/contract/agent.ts';
import { agentsApi } from '../../../src/contract/api/agents.ts';
import { useAction } from '../../api/hooks.ts';
import { Section } from '../../parts/page.tsx';
import { useAgent } from '../agent.ts';

const COUNT = { allowDecimal: false, allowNegative: false, hideControls: true, required: true };

export function Limits() {
  const { brake, dailyCap } = useAgent().settings;
  const saved = { brake, dailyCap };
  return (
    <Section title="Limits" description="Past the brake, a person's messages wait in the inbox: it may be another bot.">
      <LimitsForm key={JSON.stringify(saved)} saved={saved} />
    </Section>
  );
}

function LimitsForm({ saved }: { saved: Pick<AgentSettings, 'brake' | 'dailyCap'> }) {
  const { params } = useAgent();
  const form = useForm({ initialValues: saved });
  const save = useAction(agentsApi.change, { form, done: 'Limits saved' });
  return (
    <form onSubmit={form.onSubmit((body) => save.mutate({ params, body }))}>
      <Stack gap="sm">
        <Group grow gap="xs" align="flex-start">
          <NumberInput {...COUNT} label="Brake after (replies)" {...form.getInputProps('brake.replies')} />
          <NumberInput {...COUNT} label="Within (minutes)" {...form.getInputProps('brake.minutes')} />
        </Group>
        <NumberInput {...COUNT} label="Messages a day from one member" {...form.getInputProps('dailyCap')} />
        {form.isDirty() && (
          <Button type="submit" size="xs" ml="auto" loading={save.isPending}>
            Save limits
          </Button>
        )}
      </Stack>
    </form>
  );
}

import { Button, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useDisclosure } from '@mantine/hooks';
import { agentsApi } from '../../src/contract/api/agents.ts';
import { useAction } from '../api/hooks.ts';
import { FormDialog } from '../parts/form-dialog.tsx';
import { useAgent } from './agent.ts';

export function Rename() {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="subtle" color="gray" size="compact-xs" ml="auto" flex="none" onClick={open}>
        Rename
      </Button>
      {opened && <RenameDialog onClose={close} />}
    </>
  );
}

function RenameDialog({ onClose }: { onClose(): void }) {
  const { name, params } = useAgent();
  const form = useForm({ initialValues: { name } });
  const rename = useAction(agentsApi.change, { form, quiet: true, onSuccess: onClose });
  return (
    <FormDialog
      title="Rename the agent"
      submit="Save"
      action={rename}
      onSubmit={form.onSubmit((body) => rename.mutate({ params, body }))}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        description="It goes by this name from its next message on."
        required
        data-autofocus
        {...form.getInputProps('name')}
      />
    </FormDialog>
  );
}

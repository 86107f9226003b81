import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useNavigate } from '@tanstack/react-router';
import { agentsApi } from '../../src/contract/api/agents.ts';
import { useAction } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { FormDialog } from '../parts/form-dialog.tsx';
import { keyFor } from '../parts/words.ts';

export function AddAgent({ onClose }: { onClose(): void }) {
  const { slug } = useWorkspace();
  const navigate = useNavigate();
  const form = useForm({ initialValues: { name: '', key: '' } });
  form.watch('name', ({ value, previousValue }) => {
    if (form.getValues().key === keyFor(previousValue)) form.setFieldValue('key', keyFor(value));
  });
  const add = useAction(agentsApi.add, {
    form,
    quiet: true,
    onSuccess: ({ key }) => navigate({ to: '/w/$slug/agents/$agent', params: { slug, agent: key } }),
  });
  return (
    <FormDialog
      title="Add an agent"
      submit="Add"
      action={add}
      onSubmit={form.onSubmit((body) => add.mutate({ body }))}
      onClose={onClose}
    >
      <TextInput label="Name" required data-autofocus {...form.getInputProps('name')} />
      <TextInput
        label="Key"
        description="Its name in addresses and in the workspace file. It cannot be changed."
        placeholder="front-desk"
        required
        {...form.getInputProps('key')}
      />
    </FormDialog>
  );
}

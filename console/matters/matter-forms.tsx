import { Checkbox, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useNavigate } from '@tanstack/react-router';
import { type Matter, mattersApi } from '../../src/contract/api/matters.ts';
import { useAction } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { Confirm } from '../parts/confirm.tsx';
import { FormDialog } from '../parts/form-dialog.tsx';

const RESTRICTED = {
  label: 'Restricted',
  description: 'Its name and all its answers are shown only here. WhatsApp and Slack get its key and a link.',
};

export function AddMatter({ onClose }: { onClose(): void }) {
  const { slug } = useWorkspace();
  const navigate = useNavigate();
  const form = useForm({ initialValues: { name: '', key: '', restricted: false } });
  const add = useAction(mattersApi.add, {
    form,
    quiet: true,
    onSuccess: ({ key }) => navigate({ to: '/w/$slug/matters/$matter', params: { slug, matter: key } }),
  });
  const submit = form.onSubmit((body) => add.mutate({ body }));
  return (
    <FormDialog title="New matter" submit="Open it" action={add} onSubmit={submit} onClose={onClose}>
      <TextInput label="Name" required data-autofocus {...form.getInputProps('name')} />
      {/* Never made from the name, which it would give away. */}
      <TextInput
        label="Key"
        description="Chat apps and the audit log show it, so use one that tells nothing. It cannot be changed."
        placeholder="2027-014"
        required
        {...form.getInputProps('key')}
      />
      <Checkbox {...RESTRICTED} {...form.getInputProps('restricted', { type: 'checkbox' })} />
    </FormDialog>
  );
}

export function EditMatter({ matter: { key, name, restricted }, onClose }: { matter: Matter; onClose(): void }) {
  const form = useForm({ initialValues: { name, restricted } });
  const change = useAction(mattersApi.change, { form, quiet: true, done: 'Saved', onSuccess: onClose });
  // An untouched box must not lift a restriction that a colleague has made meanwhile.
  const submit = form.onSubmit((values) => {
    const body = { name: values.name, restricted: form.isDirty('restricted') ? values.restricted : undefined };
    change.mutate({ params: { matter: key }, body });
  });
  return (
    <FormDialog title="Edit matter" submit="Save" action={change} onSubmit={submit} onClose={onClose}>
      <TextInput label="Name" required data-autofocus {...form.getInputProps('name')} />
      <Checkbox {...RESTRICTED} {...form.getInputProps('restricted', { type: 'checkbox' })} />
    </FormDialog>
  );
}

export function CloseMatter({ matter, onClose }: { matter: Matter; onClose(): void }) {
  const { slug } = useWorkspace();
  const navigate = useNavigate();
  const close = useAction(mattersApi.close, {
    onSuccess: () => navigate({ to: '/w/$slug/matters', params: { slug } }),
  });
  return (
    <Confirm
      title="Close this matter?"
      action="Close the matter"
      loading={close.isPending}
      onConfirm={() => close.mutate({ params: { matter: matter.key } })}
      onClose={onClose}
    >
      It leaves all its members' lists, here and on chat apps. Its documents and conversations are kept, and any of them
      can reopen it under Matters.
    </Confirm>
  );
}

import { Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState } from 'react';
import { type DocumentDetails, knowledgeApi } from '../../src/contract/api/knowledge.ts';
import { useAction } from '../api/hooks.ts';
import { FormDialog } from '../parts/form-dialog.tsx';
import { DEFAULT_FILING, FilingFields, filingOf } from './filing-fields.tsx';

interface DocumentFormProps {
  document?: DocumentDetails;
  /** Where a new one goes. */
  matter?: string;
  onClose(): void;
}

/** Writes a new document, or edits this one. */
export function DocumentForm({ document, matter, onClose }: DocumentFormProps) {
  // As it was when the form opened, so that saving cannot overwrite a colleague's newer edit.
  const [original] = useState(document);
  const { title, text, category, audience, restricted } = original ?? { title: '', text: '', ...DEFAULT_FILING };
  const form = useForm({
    initialValues: { title, text, category, audience, restricted, matter: (original ? original.matter : matter) ?? '' },
  });
  const options = { form, quiet: true, done: 'Saved', onSuccess: onClose };
  const create = useAction(knowledgeApi.create, options);
  const change = useAction(knowledgeApi.change, options);
  const saving = original ? change : create;

  const save = form.onSubmit((values) => {
    const body = { ...values, ...filingOf(values) };
    if (!original) return create.mutate({ body });
    // Only what was edited goes: an imported text may be too long to send back, and a colleague may have since
    // narrowed who can read it.
    const edited = Object.entries({ ...body, matter: body.matter ?? null }).filter(([field]) => form.isDirty(field));
    change.mutate({ params: { id: original.id }, body: { ...Object.fromEntries(edited), edition: original.edition } });
  });

  return (
    <FormDialog
      title={original ? 'Edit document' : 'Write a document'}
      submit="Save"
      action={saving}
      onSubmit={save}
      size="xl"
      closeOnEscape={!form.isDirty()}
      onClose={onClose}
    >
      <TextInput label="Title" data-autofocus {...form.getInputProps('title')} />
      <FilingFields form={form} />
      <Textarea
        label="Text"
        description={
          original?.verifiedAt
            ? 'Changing the title or the text clears the verification.'
            : 'Headings that start with # help the agent find the right part.'
        }
        rows={14}
        resize="vertical"
        styles={{ input: { unicodeBidi: 'plaintext' } }}
        {...form.getInputProps('text')}
      />
    </FormDialog>
  );
}

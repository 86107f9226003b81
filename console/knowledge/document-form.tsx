import { Button, Group, Stack, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState } from 'react';
import { type DocumentDetails, knowledgeApi } from '../../src/contract/api/knowledge.ts';
import { useAction } from '../api/hooks.ts';
import { Dialog } from '../parts/dialog.tsx';
import { FormError } from '../parts/states.tsx';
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
    // An imported text may be too long to send back, so it goes only if it was edited.
    const edited = values.text === text ? undefined : values.text;
    // Who may read it goes only if it was changed here, or a colleague's newer restriction would be lifted.
    const access = {
      matter: form.isDirty('matter') ? (body.matter ?? null) : undefined,
      restricted: form.isDirty('restricted') ? body.restricted : undefined,
    };
    change.mutate({
      params: { id: original.id },
      body: { ...body, ...access, text: edited, edition: original.edition },
    });
  });

  const untouched = !form.isDirty();
  return (
    <Dialog
      title={original ? 'Edit document' : 'Write a document'}
      size="xl"
      closeOnClickOutside={untouched}
      closeOnEscape={untouched}
      onClose={onClose}
    >
      <form onSubmit={save}>
        <Stack>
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
          <FormError error={saving.error} />
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" loading={saving.isPending}>
              Save
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}

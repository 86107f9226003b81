import { Checkbox, Group, NumberInput, Select, SimpleGrid, Textarea, TextInput } from '@mantine/core';
import { useState } from 'react';
import { type Tool, toolsApi } from '../../../src/contract/api/tools.ts';
import { Advanced } from '../parts/advanced.tsx';
import { CODE_FIELD, HINT_BELOW, PAIR, SettingsForm, useSave, useSettingsForm } from '../parts/form.tsx';
import { ADDRESS_HINT, asJson, NOT_JSON, readJson } from './describe.ts';
import { changesToHeaders, type Header, Headers, savedHeaders } from './headers.tsx';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];

export function ToolForm({ tool }: { tool: Tool }) {
  const { key, settings } = tool;
  const { url, subject, label, readOnly, confirm = null, trusted, timeoutMs } = settings;
  const http =
    settings.kind === 'http'
      ? { method: settings.method, description: settings.description, input: asJson(settings.input) }
      : undefined;
  const form = useSettingsForm({ url, subject, label, readOnly, confirm, trusted, timeoutMs, ...http });
  const [editedHeaders, setEditedHeaders] = useState<Header[]>();
  const save = useSave(toolsApi.change, form);

  function submit(): void {
    const input = form.isDirty('input') ? readJson(String(form.values.input)) : undefined;
    const headers = editedHeaders && changesToHeaders(tool.headers, editedHeaders);
    const blank = editedHeaders?.find(({ name, value, isSaved }) => !isSaved && name.trim() && !value);
    // What was typed while it saved stays, as a new edit.
    const onSuccess = () => setEditedHeaders((now) => (now === editedHeaders ? undefined : now));
    if (form.isDirty('input') && !input) form.setFieldError('input', NOT_JSON);
    else if (blank) form.setFieldError('headers', `Give ${blank.name.trim()} a value, or remove it.`);
    else save.mutate({ params: { key }, body: { ...form.changes<object>(), input, headers } }, { onSuccess });
  }

  return (
    <SettingsForm action={save} isDirty={form.isDirty() || Boolean(editedHeaders)} onSave={submit}>
      <Group gap="xs" align="flex-start">
        {http && (
          <Select label="Method" data={METHODS} allowDeselect={false} w={104} {...form.getInputProps('method')} />
        )}
        <TextInput
          label="Address"
          description={http && ADDRESS_HINT}
          flex="1 1 14rem"
          {...HINT_BELOW}
          {...form.getInputProps('url')}
        />
      </Group>
      <Headers
        rows={editedHeaders ?? savedHeaders(tool.headers)}
        onChange={(rows) => {
          setEditedHeaders(rows);
          form.clearFieldError('headers');
        }}
        error={Object.entries(form.errors).find(([field]) => field.startsWith('headers'))?.[1]}
      />
      {http && (
        <>
          <Textarea
            label="What it does"
            description="The model reads this to decide when to call it."
            autosize
            {...HINT_BELOW}
            {...form.getInputProps('description')}
          />
          <Textarea
            label="Arguments"
            description="A JSON Schema. Every call is checked against it."
            {...CODE_FIELD}
            {...HINT_BELOW}
            {...form.getInputProps('input')}
          />
        </>
      )}
      <Checkbox
        label="It only reads"
        description="It changes nothing in your system, so calling it twice does no harm."
        checked={form.values.readOnly}
        onChange={({ currentTarget }) => form.setValues({ readOnly: currentTarget.checked, confirm: null })}
      />
      <Checkbox
        label="Ask the person first"
        description="They see what will be done, and answer Yes or No."
        checked={form.values.confirm ?? !form.values.readOnly}
        onChange={({ currentTarget }) => form.setFieldValue('confirm', currentTarget.checked)}
      />
      <Checkbox
        label="Its figures count as verified"
        description="The agent may quote its prices to customers."
        {...form.getInputProps('trusted', { type: 'checkbox' })}
      />
      <Advanced hasError={Boolean(form.errors.label || form.errors.subject || form.errors.timeoutMs)}>
        <SimpleGrid {...PAIR}>
          <TextInput label="Shown when asking" placeholder="Cancel the order" {...form.getInputProps('label')} />
          <TextInput label="What it is about" placeholder="order status" {...form.getInputProps('subject')} />
          <NumberInput label="Time limit, in milliseconds" hideControls {...form.getInputProps('timeoutMs')} />
        </SimpleGrid>
      </Advanced>
    </SettingsForm>
  );
}

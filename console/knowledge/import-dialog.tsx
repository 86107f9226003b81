import { FileInput, SegmentedControl, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState } from 'react';
import { knowledgeApi } from '../../src/contract/api/knowledge.ts';
import { MAX_UPLOAD_BYTES } from '../../src/contract/knowledge.ts';
import { useAction } from '../api/hooks.ts';
import { FormDialog } from '../parts/form-dialog.tsx';
import { DEFAULT_FILING, FilingFields, filingOf } from './filing-fields.tsx';

const MAX_SIZE = `${MAX_UPLOAD_BYTES / 1024 / 1024} MB`;

interface ImportDialogProps {
  /** The document whose text is to be replaced. */
  replaces?: string;
  /** Where new ones go. */
  matter?: string;
  onStarted?(): void;
  onClose(): void;
}

function faultOf(files: File[]): string | undefined {
  const large = files.find(({ size }) => size > MAX_UPLOAD_BYTES);
  if (large) return `${large.name} is larger than ${MAX_SIZE}. Split it into parts.`;
  return files.length === 0 ? 'Choose a file.' : undefined;
}

export function ImportDialog({ replaces, matter = '', onClose, onStarted = onClose }: ImportDialogProps) {
  const [from, setFrom] = useState('File');
  const form = useForm({ initialValues: { files: [] as File[], url: '', ...DEFAULT_FILING, matter } });
  const upload = useAction(knowledgeApi.importFile, { form, quiet: true });
  const fetchPage = useAction(knowledgeApi.importPage, { form, quiet: true, onSuccess: onStarted });

  const start = form.onSubmit(({ files, url, ...filing }) => {
    const destination = { ...filingOf(filing), replaces };
    if (from !== 'File') {
      const address = url.includes('://') ? url.trim() : `https://${url.trim()}`;
      return fetchPage.mutate({ body: { ...destination, url: address } });
    }
    const fault = faultOf(files);
    if (fault) return form.setFieldError('files', fault);

    // One by one, so that after a failure the field holds just those that have not gone.
    function send([file, ...rest]: File[]) {
      if (!file) return onStarted();
      form.setFieldValue('files', [file, ...rest]);
      upload.mutate({ query: { ...destination, name: file.name }, file }, { onSuccess: () => send(rest) });
    }
    send(files);
  });

  return (
    <FormDialog
      title={replaces ? 'Replace the text' : 'Import documents'}
      submit="Import"
      action={from === 'File' ? upload : fetchPage}
      onSubmit={start}
      onClose={onClose}
    >
      <SegmentedControl aria-label="Import from" data={['File', 'Web page']} value={from} onChange={setFrom} />
      {from === 'File' ? (
        <FileInput
          label={replaces ? 'File' : 'Files'}
          description={`PDF, Word, Excel, CSV, HTML, Markdown or text, up to ${MAX_SIZE} each.`}
          placeholder="Choose…"
          multiple
          value={form.values.files}
          error={form.errors.files}
          onChange={(files) => form.setFieldValue('files', replaces ? files.slice(0, 1) : files)}
        />
      ) : (
        <TextInput
          label="Address"
          description="It is read once, now."
          placeholder="https://example.com/services"
          dir="ltr"
          {...form.getInputProps('url')}
        />
      )}
      {!replaces && <FilingFields form={form} />}
    </FormDialog>
  );
}

import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useNavigate } from '@tanstack/react-router';
import { useState } from 'react';
import { type ModelConnection, modelsApi } from '../../../src/contract/api/settings.ts';
import type { ModelSettings } from '../../../src/contract/model.ts';
import { useAction } from '../../api/hooks.ts';
import { useWorkspace } from '../../frame/workspace.ts';
import { FormDialog } from '../../parts/form-dialog.tsx';
import { freeKey, HINT_BELOW } from '../parts/form.tsx';
import { PROVIDERS, type Provider } from './describe.ts';
import { ProviderFields, type ProviderValues } from './provider-fields.tsx';

export function AddModel({ models, onClose }: { models: ModelConnection[]; onClose(): void }) {
  const { slug } = useWorkspace();
  const navigate = useNavigate();
  const [provider, setProvider] = useState<Provider>('anthropic');
  const { api, baseUrl, model } = PROVIDERS.anthropic;
  const form = useForm<ProviderValues & { key: string }>({
    initialValues: { key: '', api, baseUrl, model, apiKey: '', foundKey: '' },
  });
  const add = useAction(modelsApi.add, {
    form,
    quiet: true,
    onSuccess: ({ key }) => navigate({ to: '/w/$slug/settings/models/$key', params: { slug, key }, replace: true }),
  });
  const suggested = freeKey(provider, models);
  const submit = form.onSubmit((values) => {
    const given = {
      key: values.key || suggested,
      api: values.api as ModelSettings['api'],
      baseUrl: values.baseUrl || null,
    };
    add.mutate({ body: { ...values, ...given } });
  });
  return (
    <FormDialog title="Add a model" submit="Add" action={add} onSubmit={submit} onClose={onClose}>
      <ProviderFields form={form} provider={provider} onProvider={setProvider} />
      <TextInput
        label="Name"
        description="How agents refer to it."
        placeholder={suggested}
        {...HINT_BELOW}
        {...form.getInputProps('key')}
      />
    </FormDialog>
  );
}

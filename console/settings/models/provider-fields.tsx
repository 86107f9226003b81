import { Checkbox, Select, SimpleGrid, Text, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { serverApi } from '../../../src/contract/api/server.ts';
import { useApi } from '../../api/hooks.ts';
import { useWorkspace } from '../../frame/workspace.ts';
import { HINT_BELOW, PAIR, SecretField } from '../parts/form.tsx';
import { isOwnServer, offerOf, PROVIDERS, type Provider } from './describe.ts';

export interface ProviderValues {
  api: string;
  baseUrl: string;
  model: string;
  apiKey: string | null;
  /** The variable of the server's environment whose key is used, if any. */
  foundKey: string;
}

interface ProviderFieldsProps {
  form: Pick<UseFormReturnType<ProviderValues>, 'getInputProps'> & {
    values: ProviderValues;
    setValues(values: Partial<ProviderValues>): void;
  };
  provider: Provider;
  onProvider(provider: Provider): void;
  hasKey?: boolean;
}

export function ProviderFields({ form, provider, onProvider, hasKey }: ProviderFieldsProps) {
  function choose(chosen: Provider): void {
    const { api, baseUrl, model } = PROVIDERS[chosen];
    form.setValues({ api, baseUrl, model, apiKey: '', foundKey: '' });
    onProvider(chosen);
  }
  const chooser = (
    <Select
      label="Provider"
      data={Object.entries(PROVIDERS).map(([value, { label }]) => ({ value, label }))}
      value={provider}
      onChange={(chosen) => choose(chosen as Provider)}
      allowDeselect={false}
    />
  );
  const foundKeys = useApi(serverApi.starters, {}, { enabled: useWorkspace().account.ownsServer }).data?.foundKeys;
  const found = foundKeys?.find(({ label }) => label === PROVIDERS[provider].label);
  const isBuiltIn = provider === 'built-in';
  const keyHint = hasKey ? 'Changing the host clears the saved key.' : undefined;
  return (
    <>
      <SimpleGrid {...PAIR} cols={isBuiltIn ? 1 : PAIR.cols}>
        {chooser}
        {!isBuiltIn && (
          <TextInput label="Model" placeholder="As the provider names it" required {...form.getInputProps('model')} />
        )}
      </SimpleGrid>
      {found && (
        <Checkbox
          {...offerOf(found)}
          checked={form.values.foundKey !== ''}
          onChange={({ currentTarget }) => form.setValues({ foundKey: currentTarget.checked ? found.variable : '' })}
        />
      )}
      {isBuiltIn && (
        <Text size="sm" c="dimmed">
          The built-in answerer is no language model. It greets people and quotes your knowledge, costs nothing, and is
          meant for trying Foyer out. Choose another provider to connect a real one.
        </Text>
      )}
      {!isBuiltIn && !form.values.foundKey && (
        <>
          <TextInput
            label="Address"
            description={
              provider === 'ollama'
                ? 'For an address on your own network, the server must list its host in FOYER_PRIVATE_HOSTS.'
                : keyHint
            }
            placeholder={PROVIDERS[provider].baseUrl || 'https://'}
            required={isOwnServer(provider)}
            {...HINT_BELOW}
            {...form.getInputProps('baseUrl')}
          />
          <SecretField
            label={PROVIDERS[provider].needsKey ? 'API key' : 'API key, if it needs one'}
            isSet={hasKey}
            onRemove={() => form.setValues({ apiKey: null })}
            {...form.getInputProps('apiKey')}
          />
        </>
      )}
    </>
  );
}

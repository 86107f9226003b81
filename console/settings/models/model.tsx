import { Alert, Button, Input, NumberInput, Select, SimpleGrid } from '@mantine/core';
import { useParams } from '@tanstack/react-router';
import { useEffect, useState } from 'react';
import { type ModelConnection, modelsApi, settingsApi } from '../../../src/contract/api/settings.ts';
import { listPrices } from '../../../src/contract/model.ts';
import { useAction, useApi } from '../../api/hooks.ts';
import { dollars, duration } from '../../parts/measures.ts';
import { Loaded } from '../../parts/states.tsx';
import { Written } from '../../parts/written.tsx';
import { Advanced } from '../parts/advanced.tsx';
import { ConnectionHeader, ConnectionPage, NoSuchConnection } from '../parts/connections.tsx';
import { HINT_BELOW, PAIR, SettingsForm, useSave, useSettingsForm } from '../parts/form.tsx';
import { SwitchOff } from '../parts/switch-off.tsx';
import { inFormsWords } from '../parts/words.ts';
import { aboutModel, providerOf, statusOfModel } from './describe.ts';
import { ProviderFields } from './provider-fields.tsx';

export function Model() {
  const { key } = useParams({ from: '/w/$slug/settings/models/$key' });
  const models = useApi(modelsApi.list);
  return (
    <ConnectionPage list="models">
      <Loaded query={models}>
        {(items) => {
          const model = items.find((each) => each.key === key);
          const others = items.map((each) => each.key).filter((other) => other !== key);
          return model ? <Details key={key} model={model} others={others} /> : <NoSuchConnection name={key} />;
        }}
      </Loaded>
    </ConnectionPage>
  );
}

function Details({ model, others }: { model: ModelConnection; others: string[] }) {
  const { key, enabled, agents } = model;
  const flip = useAction(modelsApi.change);
  const test = useAction(modelsApi.test);
  // A test goes by what is saved.
  const [isEdited, setEdited] = useState(false);
  // It takes recordings, and would refuse a greeting.
  const transcribes = useApi(settingsApi.general).data?.transcription === key;
  const actions = (
    <>
      <SwitchOff name={key} enabled={enabled} action={flip}>
        {agents.length > 0
          ? `${agents.join(' and ')} will answer with its fallback, or not at all if it has none.`
          : 'No agent uses it as its model.'}
      </SwitchOff>
      {!transcribes && (
        <Button disabled={isEdited} loading={test.isPending} onClick={() => test.mutate({ params: { key } })}>
          Make a test call
        </Button>
      )}
    </>
  );
  const { ok, text = '', ms = 0, cost = 0 } = test.data ?? {};
  return (
    <>
      <ConnectionHeader title={key} about={aboutModel(model)} status={statusOfModel(model)} actions={actions} />
      {test.data && (
        <Alert
          color={ok ? 'green' : 'red'}
          title={ok ? `It answered in ${duration(ms)}, for ${dollars(cost)}` : 'The test call failed'}
        >
          <Written size="sm">{ok ? text : inFormsWords(text)}</Written>
        </Alert>
      )}
      <ModelForm model={model} others={others} onEdited={setEdited} onSaved={test.reset} />
    </>
  );
}

const PRICES = { input: 'Input', output: 'Output', cacheRead: 'Cache read', cacheWrite: 'Cache write' } as const;
type PriceValues = Partial<Record<keyof typeof PRICES, number | string>>;

interface ModelFormProps {
  model: ModelConnection;
  others: string[];
  onEdited(isEdited: boolean): void;
  onSaved(): void;
}

function ModelForm({ model, others, onEdited, onSaved }: ModelFormProps) {
  const { api, baseUrl = '', fallback = null, prices = {}, timeoutMs, maxOutputTokens } = model.settings;
  const [provider, setProvider] = useState(providerOf(model.settings));
  const connection = {
    api: api as string,
    baseUrl,
    model: model.settings.model,
    apiKey: '' as string | null,
    foundKey: '',
  };
  const form = useSettingsForm({ ...connection, fallback, prices: prices as PriceValues, timeoutMs, maxOutputTokens });
  const save = useSave(modelsApi.change, form, onSaved);
  const isDirty = form.isDirty();
  useEffect(() => onEdited(isDirty), [onEdited, isDirty]);
  const listed = listPrices(form.values.model);

  function submit(): void {
    const typed = Object.entries(form.values.prices).filter(([, price]) => price !== '');
    const own = {
      input: 0,
      output: 0,
      ...listed,
      ...Object.fromEntries(typed.map(([name, price]) => [name, Number(price)])),
    };
    const changedPrices = form.isDirty('prices') ? { prices: typed.length > 0 ? own : null } : {};
    save.mutate({ params: { key: model.key }, body: { ...form.changes<object>(), ...changedPrices } });
  }

  return (
    <SettingsForm action={save} isDirty={isDirty} onSave={submit}>
      <ProviderFields form={form} provider={provider} onProvider={setProvider} hasKey={model.secrets.apiKey} />
      {provider !== 'built-in' && (
        <>
          <Select
            label="Fallback"
            description="Tried when this connection fails."
            data={others}
            placeholder="None"
            nothingFoundMessage="Add a second model first"
            clearable
            clearButtonProps={{ 'aria-label': 'Use none' }}
            {...HINT_BELOW}
            {...form.getInputProps('fallback')}
          />
          <div>
            <Input.Label labelElement="div">Prices, in US dollars for a million tokens</Input.Label>
            <SimpleGrid cols={{ base: 2, xs: 4 }} my={4}>
              {(Object.keys(PRICES) as (keyof typeof PRICES)[]).map((name) => (
                <NumberInput
                  key={name}
                  label={PRICES[name]}
                  labelProps={{ fz: 'xs', fw: 400, c: 'dimmed' }}
                  placeholder={listed?.[name]?.toString()}
                  leftSection="$"
                  allowNegative={false}
                  hideControls
                  value={form.values.prices[name] ?? ''}
                  error={form.errors[`prices.${name}`]}
                  onChange={(price) => form.setFieldValue('prices', { ...form.values.prices, [name]: price })}
                />
              ))}
            </SimpleGrid>
            <Input.Description>
              {listed
                ? 'Empty fields use the list price.'
                : 'Foyer has no list price for this model. Without yours, its calls count as free and never reach the budget.'}
            </Input.Description>
          </div>
          <Advanced hasError={Boolean(form.errors.timeoutMs || form.errors.maxOutputTokens)}>
            <SimpleGrid {...PAIR}>
              <NumberInput
                label="Time limit of a call, in milliseconds"
                hideControls
                {...form.getInputProps('timeoutMs')}
              />
              <NumberInput label="Longest reply, in tokens" hideControls {...form.getInputProps('maxOutputTokens')} />
            </SimpleGrid>
          </Advanced>
        </>
      )}
    </SettingsForm>
  );
}

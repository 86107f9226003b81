import { NativeSelect } from '@mantine/core';
import { TextLink } from '../../parts/links.tsx';
import { Section } from '../../parts/page.tsx';
import { useAgent } from '../agent.ts';
import type { SectionProps } from './field.ts';

export function Model({ config: { model }, edit, errorAt }: SectionProps) {
  const { models, params } = useAgent();
  const description = (
    <>
      Connections and their keys are kept in{' '}
      <TextLink to="/w/$slug/settings/models" params={params} inherit underline="always">
        Settings
      </TextLink>
      .
    </>
  );
  return (
    <div id="model">
      <Section title="Model" description={description}>
        <NativeSelect
          aria-label="Model"
          maw={400}
          value={model ?? ''}
          onChange={({ target }) => edit({ model: target.value || undefined })}
          error={errorAt('model')}
        >
          <option value="">Built-in answerer (no language model)</option>
          {models.map(({ key, name }) => (
            <option key={key} value={key ?? ''}>
              {key} · {name}
            </option>
          ))}
          {model && !models.some(({ key }) => key === model) && <option value={model}>{model} · switched off</option>}
        </NativeSelect>
      </Section>
    </div>
  );
}

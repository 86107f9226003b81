import { Autocomplete, Checkbox, Group, NativeSelect } from '@mantine/core';
import { knowledgeApi } from '../../src/contract/api/knowledge.ts';
import { mattersApi } from '../../src/contract/api/matters.ts';
import type { Audience } from '../../src/contract/knowledge.ts';
import { useApi } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';

export interface Filing {
  category: string;
  audience: Audience;
  /** Empty for the general knowledge. */
  matter: string;
  restricted: boolean;
}

export const DEFAULT_FILING: Filing = { category: '', audience: 'customers', matter: '', restricted: false };

export const filingOf = ({ category, audience, matter, restricted }: Filing) => ({
  category: category.trim() || 'General',
  audience,
  matter: matter || undefined,
  restricted,
});

const AUDIENCES = [
  { value: 'customers', label: 'Everyone' },
  { value: 'members', label: 'Members only' },
];

/** Where a document goes, and whom it is for. */
export function FilingFields({
  form,
}: {
  form: { values: Filing; getInputProps(field: keyof Filing, options?: { type: 'checkbox' }): object };
}) {
  const { matter, restricted } = form.values;
  const { can } = useWorkspace();
  const own = useApi(mattersApi.list, { query: { limit: 200 } }).data?.items ?? [];
  const matters = [
    ...(can('admin') ? [{ value: '', label: 'None' }] : []),
    ...(!matter || own.some(({ key }) => key === matter) ? [] : [{ value: matter, label: matter }]),
    ...own.map(({ key, name }) => ({ value: key, label: name })),
  ];
  const categories = useApi(knowledgeApi.categories).data?.categories ?? [];
  return (
    <>
      <Group grow align="flex-start">
        <Autocomplete
          label="Category"
          placeholder="General"
          dir="auto"
          maxLength={200}
          data={categories.map(({ name }) => name)}
          {...form.getInputProps('category')}
        />
        {matters.some(({ value }) => value) && (
          <NativeSelect label="Matter" data={matters} {...form.getInputProps('matter')} />
        )}
        {!matter && !restricted && <NativeSelect label="For" data={AUDIENCES} {...form.getInputProps('audience')} />}
      </Group>
      <Checkbox
        label="Restricted"
        description="For members only. Answers that use it are shown only in the app, never on WhatsApp or Slack."
        {...form.getInputProps('restricted', { type: 'checkbox' })}
      />
    </>
  );
}

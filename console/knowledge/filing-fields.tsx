import { Autocomplete, Group, NativeSelect } from '@mantine/core';
import { knowledgeApi } from '../../src/contract/api/knowledge.ts';
import type { Audience } from '../../src/contract/knowledge.ts';
import { useApi } from '../api/hooks.ts';

export interface Filing {
  category: string;
  audience: Audience;
}

export const DEFAULT_FILING: Filing = { category: '', audience: 'customers' };

export const filingOf = ({ category, audience }: Filing): Filing => ({
  category: category.trim() || 'General',
  audience,
});

const AUDIENCES = [
  { value: 'customers', label: 'Everyone' },
  { value: 'members', label: 'Members only' },
];

/** Where a document goes, and whom it is for. */
export function FilingFields({ form }: { form: { getInputProps(field: keyof Filing): object } }) {
  const categories = useApi(knowledgeApi.categories).data?.categories ?? [];
  return (
    <Group grow align="flex-start">
      <Autocomplete
        label="Category"
        placeholder="General"
        dir="auto"
        maxLength={200}
        data={categories.map(({ name }) => name)}
        {...form.getInputProps('category')}
      />
      <NativeSelect label="For" data={AUDIENCES} {...form.getInputProps('audience')} />
    </Group>
  );
}

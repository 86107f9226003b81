import { TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';

/** Empty for a name with no Latin letters, whose short name has to be typed. */
export const slugOf = (name: string): string =>
  (
    name
      .normalize('NFKD')
      .replace(/\p{Mark}|['’]/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? []
  )
    .join('-')
    .slice(0, 64);

type NamingForm = Pick<UseFormReturnType<{ name: string; slug: string }>, 'values' | 'getInputProps'>;

/** The short name follows the name until it is edited. */
export function NamingFields({ form }: { form: NamingForm }) {
  const [name, slug] = [form.getInputProps('name'), form.getInputProps('slug')];
  return (
    <>
      <TextInput
        label="Business name"
        data-autofocus
        {...name}
        onChange={({ currentTarget: { value } }) => {
          if (form.values.slug === slugOf(form.values.name)) slug.onChange(slugOf(value));
          name.onChange(value);
        }}
      />
      <TextInput
        label="Short name"
        description="Used in addresses. It cannot be changed."
        inputWrapperOrder={['label', 'input', 'description', 'error']}
        {...slug}
      />
    </>
  );
}

import { TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { keyFor } from '../parts/words.ts';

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
          if (form.values.slug === keyFor(form.values.name)) slug.onChange(keyFor(value));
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

import { NumberInput, SimpleGrid, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { type MessageRates, overviewApi } from '../../src/contract/api/overview.ts';
import { useAction } from '../api/hooks.ts';
import { FormDialog } from '../parts/form-dialog.tsx';

const CATEGORIES = {
  service: 'Service (replies)',
  utility: 'Utility',
  authentication: 'Authentication',
  marketing: 'Marketing',
};

export function Rates({ rates, onClose }: { rates: MessageRates; onClose(): void }) {
  const form = useForm({ initialValues: rates });
  const save = useAction(overviewApi.setRates, { form, quiet: true, onSuccess: onClose });
  // A number that ends in a zero after the point is held as text, and an empty field means free.
  const submit = form.onSubmit((typed) => {
    const numbers = Object.entries(typed).map(([category, rate]) => [category, Number(rate)]);
    save.mutate({ body: Object.fromEntries(numbers) });
  });
  return (
    <FormDialog title="Rates for Meta's messages" submit="Save" action={save} onSubmit={submit} onClose={onClose}>
      <Text size="sm" c="dimmed">
        US dollars for one message. Meta's rates depend on the customer's country, so copy those of your main market
        from its rate card. Foyer starts with the UAE's.
      </Text>
      <SimpleGrid cols={2}>
        {Object.entries(CATEGORIES).map(([category, label]) => (
          <NumberInput
            key={category}
            label={label}
            leftSection="$"
            allowNegative={false}
            hideControls
            {...form.getInputProps(category)}
          />
        ))}
      </SimpleGrid>
    </FormDialog>
  );
}

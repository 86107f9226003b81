import { NumberInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { settingsApi } from '../../../src/contract/api/settings.ts';
import { Confirm } from '../../parts/confirm.tsx';
import { counted } from '../../parts/words.ts';
import { HINT_BELOW, SettingsForm, useSave, useSettingsForm } from '../parts/form.tsx';

export function RetentionForm({ saved }: { saved?: number }) {
  const form = useSettingsForm({ retentionDays: saved ?? '' }, { numbers: ['retentionDays'] });
  const save = useSave(settingsApi.changeGeneral, form);
  const [asking, ask] = useDisclosure();
  const days = form.values.retentionDays;
  const deletesMore = days !== '' && Number(days) < (saved ?? Number.POSITIVE_INFINITY);
  function submit() {
    ask.close();
    save.mutate({ body: form.changes() });
  }
  return (
    <>
      <SettingsForm action={save} isDirty={form.isDirty()} onSave={deletesMore ? ask.open : submit}>
        <NumberInput
          label="Days to keep messages"
          description="Older messages, files, traces and notes are deleted. So is a customer who has been quiet for as long, with their lead."
          placeholder="For ever"
          allowNegative={false}
          allowDecimal={false}
          hideControls
          styles={{ wrapper: { maxWidth: 200 } }}
          {...HINT_BELOW}
          {...form.getInputProps('retentionDays')}
        />
      </SettingsForm>
      {asking && (
        <Confirm
          title={`Keep only ${counted(Number(days), 'day')}?`}
          action="Delete what is older"
          danger
          onConfirm={submit}
          onClose={ask.close}
        >
          Deleting starts within six hours, and cannot be undone.
        </Confirm>
      )}
    </>
  );
}

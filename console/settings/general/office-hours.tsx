import { ActionIcon, Button, Chip, Group, Input, Text, TextInput } from '@mantine/core';
import { randomId } from '@mantine/hooks';
import { IconPlus, IconX } from '@tabler/icons-react';
import { settingsApi } from '../../../src/contract/api/settings.ts';
import { type OfficeHours, WEEKDAYS } from '../../../src/contract/hours.ts';
import { capitalised } from '../../parts/words.ts';
import { SettingsForm, useSave, useSettingsForm } from '../parts/form.tsx';

const WORKING_WEEK = { days: WEEKDAYS.slice(0, 5), from: '09:00', to: '18:00' };

/** A time field shows nothing for "9:00", which a workspace file may hold. */
const asRow = ({ days, from, to }: OfficeHours[number], id: number | string) => ({
  id,
  days,
  from: from.padStart(5, '0'),
  to: to.padStart(5, '0'),
});

export function OfficeHoursForm({ saved }: { saved: OfficeHours }) {
  const form = useSettingsForm({ officeHours: saved.map(asRow) });
  const save = useSave(settingsApi.changeGeneral, form);
  const rows = form.values.officeHours;
  const submit = () => save.mutate({ body: { officeHours: rows.map(({ id, ...span }) => span) } });
  const add = (
    <Button
      variant="default"
      size="xs"
      leftSection={<IconPlus size={14} />}
      onClick={() => form.insertListItem('officeHours', asRow(WORKING_WEEK, randomId()))}
    >
      Add hours
    </Button>
  );
  return (
    <SettingsForm action={save} isDirty={form.isDirty()} onSave={submit} others={add}>
      {rows.length === 0 && (
        <Text size="sm" c="dimmed">
          None are set, so your team counts as always there.
        </Text>
      )}
      {rows.map(({ id, days }, index) => (
        <Group key={id} gap="xs" justify="space-between" role="group" aria-label={`Hours ${index + 1}`}>
          <Chip.Group
            multiple
            value={days}
            onChange={(chosen) =>
              form.setFieldValue(
                `officeHours.${index}.days`,
                WEEKDAYS.filter((day) => chosen.includes(day)),
              )
            }
          >
            <Group gap={4}>
              {WEEKDAYS.map((day) => (
                <Chip key={day} value={day} size="xs" radius="md" icon={null} styles={{ label: { paddingInline: 8 } }}>
                  {capitalised(day)}
                </Chip>
              ))}
            </Group>
          </Chip.Group>
          <Group gap="xs" wrap="nowrap">
            <TextInput type="time" size="xs" aria-label="From" {...form.getInputProps(`officeHours.${index}.from`)} />
            <Text size="xs" c="dimmed">
              to
            </Text>
            <TextInput type="time" size="xs" aria-label="To" {...form.getInputProps(`officeHours.${index}.to`)} />
            <ActionIcon
              variant="subtle"
              color="gray"
              aria-label="Remove these hours"
              onClick={() => form.removeListItem('officeHours', index)}
            >
              <IconX size={16} />
            </ActionIcon>
          </Group>
          {days.length === 0 && <Input.Error w="100%">Choose at least one day.</Input.Error>}
        </Group>
      ))}
    </SettingsForm>
  );
}

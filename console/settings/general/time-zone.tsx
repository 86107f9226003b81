import { Select, type SelectProps } from '@mantine/core';
import { TimeZone } from '../../../src/contract/workspace.ts';
import { HINT_BELOW } from '../parts/form.tsx';

/** A browser may give an offset, or nothing, where it knows no zone. */
export const browsersTimeZone = (): string =>
  TimeZone.catch('UTC').parse(new Intl.DateTimeFormat().resolvedOptions().timeZone);

export function TimeZoneField(props: SelectProps) {
  // The browser's list leaves out UTC, and a zone's other names.
  const zones = [...new Set([props.value ?? 'UTC', 'UTC', ...Intl.supportedValuesOf('timeZone')])].sort();
  return (
    <Select
      label="Time zone"
      description="For dates, office hours and nudges."
      data={zones.map((value) => ({ value, label: value.replaceAll('_', ' ') }))}
      searchable
      allowDeselect={false}
      nothingFoundMessage="Try the nearest large city"
      {...HINT_BELOW}
      {...props}
    />
  );
}

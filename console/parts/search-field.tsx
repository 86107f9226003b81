import { TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedCallback, useHotkeys } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { useEffect, useRef } from 'react';

interface SearchFieldProps extends TextInputProps {
  /** What the list is narrowed to now. */
  search: string | undefined;
  onSearch(search: string | undefined): void;
}

/** Searches when typing pauses. The key "/" goes to it. */
export function SearchField({ search = '', onSearch, ...props }: SearchFieldProps) {
  const field = useRef<HTMLInputElement>(null);
  const searchSoon = useDebouncedCallback((text: string) => onSearch(text.trim() || undefined), 300);
  useHotkeys([['/', () => field.current?.focus()]]);
  // The address also changes under it, as with the browser's back button.
  useEffect(() => {
    if (field.current && document.activeElement !== field.current) field.current.value = search;
  }, [search]);
  return (
    <TextInput
      ref={field}
      type="search"
      aria-label="Search"
      maxLength={200}
      leftSection={<IconSearch size={14} />}
      defaultValue={search}
      onChange={({ currentTarget }) => searchSoon(currentTarget.value)}
      {...props}
    />
  );
}

import { Anchor, Button, Card, Group, PasswordInput, type PasswordInputProps, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import type { Endpoint } from '../../../src/contract/api/endpoint.ts';
import type { ApiError } from '../../api/client.ts';
import { useAction } from '../../api/hooks.ts';
import { FormError } from '../../parts/states.tsx';
import { useEditsGuard } from './edits-guard.tsx';

interface FieldKinds {
  /** A number field holds text while it ends in a zero, as "2.50" does. */
  numbers?: string[];
}

/** A form that sends only what was edited, so that it undoes nobody else's change. */
export function useSettingsForm<Values extends Record<string, unknown>>(
  initialValues: Values,
  { numbers = [] }: FieldKinds = {},
) {
  const form = useForm({ initialValues });
  const sent = useRef(initialValues);
  const startFrom = (values: Values) => {
    form.setInitialValues(values);
    form.reset();
  };
  // While nothing is being edited, it follows what the server has.
  const follow = useEffectEvent(() => startFrom(initialValues));
  const followed = !form.isDirty() && JSON.stringify(initialValues);
  useEffect(() => {
    if (followed) follow();
  }, [followed]);

  function asSent(field: string, value: unknown): unknown {
    if (value === '') return null;
    return numbers.includes(field) ? Number(value) : value;
  }
  return Object.assign(form, {
    /** An emptied field goes back to its default. The server checks the rest. */
    changes<Body>(): Body {
      const edited = Object.entries(form.getValues()).filter(([field]) => form.isDirty(field));
      return Object.fromEntries(edited.map(([field, value]) => [field, asSent(field, value)])) as Body;
    },
    markSent(): void {
      sent.current = form.getValues();
    },
    /** What was typed while it saved stays, as a new edit. */
    markSaved(): void {
      const typed = Object.entries(form.getValues()).filter(([field, value]) => value !== sent.current[field]);
      startFrom(sent.current);
      for (const [field, value] of typed) form.setFieldValue(field, value as never);
    },
  });
}

type SavedForm = Pick<ReturnType<typeof useSettingsForm>, 'setErrors' | 'markSent' | 'markSaved'>;

/** The action of a `SettingsForm`. */
export function useSave<E extends Endpoint>(endpoint: E, form: SavedForm, onSaved?: () => void) {
  function onSuccess(): void {
    form.markSaved();
    onSaved?.();
  }
  return useAction(endpoint, { form, quiet: true, done: 'Saved', onSuccess });
}

interface SettingsFormProps {
  action: { isPending: boolean; error: ApiError | null };
  isDirty: boolean;
  /** Whether leaving would lose something, where that differs from `isDirty`. */
  isEdited?: boolean;
  onSave(): void;
  /** Further buttons. */
  others?: ReactNode;
  children: ReactNode;
}

export function SettingsForm({ action, isDirty, isEdited = isDirty, onSave, others, children }: SettingsFormProps) {
  const edits = action.isPending ? 'saving' : 'unsaved';
  useEditsGuard(isEdited ? edits : 'saved');
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSave();
      }}
    >
      <Card padding={0} bg="transparent" style={{ overflow: 'clip' }}>
        <Stack p="md">
          {children}
          <FormError error={action.error} />
        </Stack>
        <Group
          gap="xs"
          px="md"
          py="xs"
          bg="var(--foyer-panel)"
          pos={isDirty ? 'sticky' : undefined}
          bottom={0}
          style={{ borderTop: '1px solid var(--foyer-line)', zIndex: 2 }}
        >
          {others}
          <Text size="xs" c="dimmed" ml="auto">
            {isDirty && 'Not saved yet'}
          </Text>
          <Button type="submit" size="xs" disabled={!isDirty} loading={action.isPending}>
            Save
          </Button>
        </Group>
      </Card>
    </form>
  );
}

interface SecretFieldProps extends Omit<PasswordInputProps, 'value'> {
  isSet: boolean | undefined;
  /** Blank keeps the saved one, and null removes it. */
  value?: string | null;
  onRemove?(): void;
}

export function SecretField({ isSet, value, onRemove, ...props }: SecretFieldProps) {
  const saved = value === null ? 'Will be removed' : 'Saved. Type to replace it';
  return (
    <div>
      <PasswordInput
        autoComplete="new-password"
        placeholder={isSet ? saved : undefined}
        value={value ?? ''}
        {...props}
      />
      {isSet && onRemove && value === '' && (
        <Anchor component="button" type="button" size="xs" onClick={onRemove}>
          Remove it
        </Anchor>
      )}
    </div>
  );
}

/** Two columns, and one at phone width. */
export const PAIR = { cols: { base: 1, xs: 2 }, style: { alignItems: 'start' } };

/** Puts a field's description under it, so that fields side by side line up. */
export const HINT_BELOW = {
  inputWrapperOrder: ['label', 'input', 'description', 'error'] as ('label' | 'input' | 'description' | 'error')[],
};

export const randomText = (bytes: number): string =>
  btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(bytes))));

/** As Standard Webhooks writes one. */
export const newSigningSecret = (): string => `whsec_${randomText(32)}`;

/** A key that none of these has: "main", then "main-2". */
export function freeKey(wanted: string, taken: { key: string }[]): string {
  let key = wanted;
  for (let count = 2; taken.some((each) => each.key === key); count++) key = `${wanted}-${count}`;
  return key;
}

export const CODE_FIELD = {
  dir: 'ltr',
  autosize: true,
  maxRows: 16,
  spellCheck: false,
  styles: { input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: 'var(--mantine-font-size-xs)' } },
};

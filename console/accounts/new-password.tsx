import { PasswordInput, type PasswordInputProps } from '@mantine/core';

export function NewPasswordInput(props: PasswordInputProps) {
  const description = props.error ? undefined : 'At least 10 characters.';
  return <PasswordInput description={description} autoComplete="new-password" {...props} />;
}

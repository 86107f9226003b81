import { TagsInput } from '@mantine/core';
import { useState } from 'react';
import { agentsApi } from '../../../src/contract/api/agents.ts';
import { useAction } from '../../api/hooks.ts';
import { useAgent } from '../agent.ts';

export function CanaryNumbers() {
  const { settings, params } = useAgent();
  const [typed, setTyped] = useState('');
  const change = useAction(agentsApi.change, { quiet: true });
  const sent = change.isPending ? change.variables.body?.canary : undefined;

  function save(canary: string[]): void {
    const added = canary.filter((number) => !settings.canary.includes(number));
    // A number that is refused comes back to be mended.
    change.mutate({ params, body: { canary } }, { onError: () => setTyped(added.join(', ')) });
  }

  return (
    <TagsInput
      label="Canary numbers"
      description="With the country code, such as +971 50 123 4567."
      placeholder="Add a number"
      dir="ltr"
      splitChars={[',', '،', ';', '\n']}
      value={sent ?? settings.canary}
      onChange={save}
      searchValue={typed}
      onSearchChange={setTyped}
      error={change.error && (Object.values(change.error.fields)[0] ?? change.error.message)}
    />
  );
}

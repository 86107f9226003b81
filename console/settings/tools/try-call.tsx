import { Alert, Button, Card, Select, Stack, Textarea } from '@mantine/core';
import { useState } from 'react';
import { type Tool, toolsApi } from '../../../src/contract/api/tools.ts';
import { useAction } from '../../api/hooks.ts';
import { Confirm } from '../../parts/confirm.tsx';
import { Section } from '../../parts/page.tsx';
import { FormError } from '../../parts/states.tsx';
import { Written } from '../../parts/written.tsx';
import { CODE_FIELD } from '../parts/form.tsx';
import { asJson, NOT_JSON, readJson } from './describe.ts';

const OUTCOMES = {
  done: { color: 'green', title: 'It answered' },
  failed: { color: 'red', title: 'The call failed' },
  unknown: { color: 'yellow', title: 'No clear answer came, so it may have acted' },
};

export function TryCall({ tool: { key, calls } }: { tool: Tool }) {
  const [name, setName] = useState<string | null>(null);
  const call = calls.find((each) => each.name === name) ?? calls[0];
  if (!call) return null;
  const options = calls.map(({ name, label }) => ({ value: name, label }));
  return (
    <Section
      title="Try a call"
      description="A real call with the saved settings, made in your name. It goes in the audit log."
    >
      <Card bg="transparent">
        <Stack>
          {calls.length > 1 && (
            <Select label="Tool" data={options} value={call.name} onChange={setName} allowDeselect={false} />
          )}
          <Attempt key={asJson(call)} toolKey={key} call={call} />
        </Stack>
      </Card>
    </Section>
  );
}

function Attempt({ toolKey, call }: { toolKey: string; call: Tool['calls'][number] }) {
  const { name, label, readOnly, inputSchema } = call;
  const required = Array.isArray(inputSchema.required) ? inputSchema.required : [];
  const [text, setText] = useState(asJson(Object.fromEntries(required.map((argument) => [argument, '']))));
  const [asking, setAsking] = useState(false);
  const attempt = useAction(toolsApi.try, { quiet: true });
  const input = readJson(text);

  function run(): void {
    setAsking(false);
    if (input) attempt.mutate({ params: { key: toolKey }, body: { name, input } });
  }

  return (
    <>
      <Textarea
        label="Arguments to send"
        {...CODE_FIELD}
        value={text}
        error={!input && NOT_JSON}
        onChange={({ currentTarget }) => setText(currentTarget.value)}
      />
      <Button
        variant="default"
        w="fit-content"
        disabled={!input}
        loading={attempt.isPending}
        onClick={readOnly ? run : () => setAsking(true)}
      >
        Call it
      </Button>
      <FormError error={attempt.error} />
      {attempt.data && (
        <Alert {...OUTCOMES[attempt.data.outcome]}>
          <Written size="xs" ff="monospace">
            {attempt.data.text}
          </Written>
        </Alert>
      )}
      {asking && (
        <Confirm title="Really call it?" action="Call it" danger onConfirm={run} onClose={() => setAsking(false)}>
          “<bdi>{label}</bdi>” is not marked as only reading, so it may change something in your system.
        </Confirm>
      )}
    </>
  );
}

import { Alert, Anchor, Button, Group, Stack, Text } from '@mantine/core';
import { useDisclosure, useHotkeys } from '@mantine/hooks';
import { useNavigate } from '@tanstack/react-router';
import { useRef, useState } from 'react';
import { scenariosApi } from '../../src/contract/api/evals.ts';
import { useAgent } from '../agents/agent.ts';
import { useAction } from '../api/hooks.ts';
import { Confirm } from '../parts/confirm.tsx';
import { AskBeforeLeaving } from '../parts/unsaved.tsx';
import classes from './evals.module.css';
import { Reference } from './reference.tsx';

const HERE = { from: '/w/$slug/agents/$agent/evals/scenarios' } as const;

/** A refusal has a line for each mistake, such as "scenario:4: steps.0.say: Write text." */
function faultsIn(message = ''): { text: string; line?: number }[] {
  return (message.match(/.+/g) ?? []).map((fault) => {
    const [, line, text] = /^scenario:(\d+): (.*)/.exec(fault) ?? [];
    return text ? { text, line: Number(line) } : { text: fault };
  });
}

export function Editor({ saved, replaces }: { saved: string; replaces?: string }) {
  const { params } = useAgent();
  const navigate = useNavigate(HERE);
  const field = useRef<HTMLTextAreaElement>(null);
  const [edited, setEdited] = useState<string>();
  const yaml = edited ?? saved;
  const lines = yaml.split('\n');
  const isEdited = yaml !== saved;
  const saving = useAction(scenariosApi.save, {
    quiet: true,
    done: 'Scenario saved',
    onSuccess: ({ key }) => navigate({ search: { scenario: key }, replace: true, ignoreBlocker: true }),
  });
  const faults = faultsIn(saving.error?.message);

  function save(): void {
    // What was typed while it saved stays.
    const onSuccess = () => setEdited((now) => (now === yaml ? undefined : now));
    saving.mutate({ params, body: { yaml, replaces } }, { onSuccess });
  }
  useHotkeys([['mod+S', save]], []);

  function goTo(line: number): void {
    const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
    field.current?.focus();
    field.current?.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  }

  return (
    <Stack gap="sm">
      <Group gap={6}>
        <Text size="sm" c="dimmed" flex={1} role="status">
          {isEdited || !replaces ? 'Not saved yet' : replaces}
        </Text>
        {replaces && <Remove scenario={replaces} />}
        <Button size="xs" disabled={Boolean(replaces) && !isEdited} loading={saving.isPending} onClick={save}>
          Save
        </Button>
      </Group>
      {faults.length > 0 && (
        <Alert color="red" py="xs">
          {faults.map(({ line, text }) => (
            <Text key={`${line} ${text}`} size="sm">
              {line && (
                <Anchor component="button" inherit c="inherit" underline="always" mr={6} onClick={() => goTo(line)}>
                  Line {line}
                </Anchor>
              )}
              {text}
            </Text>
          ))}
        </Alert>
      )}
      <div className={classes.editor} dir="ltr">
        <div className={classes.lines} aria-hidden>
          {[...lines.entries()].map(([index, text]) => (
            <div key={index} data-faulty={faults.some(({ line }) => line === index + 1)}>
              <span>{text}</span>
            </div>
          ))}
        </div>
        <textarea
          ref={field}
          aria-label="Scenario, in YAML"
          aria-invalid={faults.length > 0}
          spellCheck={false}
          autoCapitalize="none"
          value={yaml}
          onChange={({ target }) => setEdited(target.value)}
        />
      </div>
      <Reference />
      {isEdited && <AskBeforeLeaving>Your edits to this scenario will be lost.</AskBeforeLeaving>}
    </Stack>
  );
}

function Remove({ scenario }: { scenario: string }) {
  const params = { ...useAgent().params, key: scenario };
  const navigate = useNavigate(HERE);
  const [asking, { open, close }] = useDisclosure();
  const remove = useAction(scenariosApi.remove, {
    done: 'Scenario deleted',
    onSuccess: () => navigate({ search: {}, replace: true, ignoreBlocker: true }),
  });
  return (
    <>
      <Button variant="default" size="xs" onClick={open}>
        Delete
      </Button>
      {asking && (
        <Confirm
          title="Delete this scenario?"
          action="Delete"
          danger
          loading={remove.isPending}
          onConfirm={() => remove.mutate({ params })}
          onClose={close}
        >
          Past runs keep it. The gate will ask for a new run.
        </Confirm>
      )}
    </>
  );
}

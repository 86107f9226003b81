import { Button, Group, NativeSelect, NumberInput, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconMessagePlus } from '@tabler/icons-react';
import { useRef, useState } from 'react';
import { type Feedback, runsApi } from '../../src/contract/api/evals.ts';
import type { Expect } from '../../src/contract/evals.ts';
import { useAgent } from '../agents/agent.ts';
import { useAction } from '../api/hooks.ts';
import { Written } from '../parts/written.tsx';
import classes from './evals.module.css';

interface CheckChoice {
  label: string;
  /** What it needs to be told, if anything. */
  asks?: 'Words' | 'Tool' | 'Most words';
  check(value: string): Expect;
}

const CHECKS: CheckChoice[] = [
  { label: 'It must say…', asks: 'Words', check: (words) => ({ contains: [words] }) },
  { label: 'It must not say…', asks: 'Words', check: (words) => ({ lacks: [words] }) },
  { label: 'It must be shorter than…', asks: 'Most words', check: (most) => ({ maxWords: Number(most) }) },
  { label: 'It must call…', asks: 'Tool', check: (tool) => ({ calls: [tool] }) },
  { label: 'It must not call…', asks: 'Tool', check: (tool) => ({ neverCalls: [tool] }) },
  { label: 'It must give no figure', check: () => ({ noFigure: true }) },
  { label: "It must be in the person's language", check: () => ({ language: 'same' }) },
  { label: 'It must offer choices', check: () => ({ shows: 'choices' }) },
  { label: 'It must hand over to people', check: () => ({ handoff: true }) },
  { label: 'It must not hand over', check: () => ({ handoff: false }) },
];
const BECAME = { note: 'left a note', check: 'added a check', criterion: "added a judge's criterion" };

type About = { run: string; key: string; step: number };

export function FeedbackOn({ about, given }: { about: About; given: Feedback[] }) {
  const [writing, setWriting] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  function close(): void {
    setWriting(false);
    button.current?.focus();
  }
  return (
    <>
      {given.map(({ id, author, note, became }) => (
        <div key={id} className={classes.aside}>
          <Text size="xs" c="dimmed">
            <bdi>{author}</bdi> {BECAME[became]}
          </Text>
          <Written size="sm">{note}</Written>
        </div>
      ))}
      <Button
        ref={button}
        variant="subtle"
        color="gray"
        size="compact-xs"
        ml="auto"
        leftSection={<IconMessagePlus size={14} />}
        aria-expanded={writing}
        onClick={() => setWriting(!writing)}
      >
        Feedback
      </Button>
      {writing && <FeedbackForm about={about} onClose={close} />}
    </>
  );
}

function FeedbackForm({ about: { step, ...result }, onClose }: { about: About; onClose(): void }) {
  const params = { ...useAgent().params, ...result };
  const form = useForm({ initialValues: { note: '', turnInto: 'criterion', value: '' } });
  const save = useAction(runsApi.feedback, { form, quiet: true, onSuccess: onClose });
  const chosen = CHECKS.find(({ label }) => label === form.values.turnInto);
  const Value = chosen?.asks === 'Most words' ? NumberInput : TextInput;
  const submit = form.onSubmit(({ note, turnInto, value }) => {
    const becomes = chosen ? 'check' : (turnInto as 'note' | 'criterion');
    const said = note || (chosen?.label.replace('…', ` “${value}”`) ?? '');
    save.mutate({ params, body: { step, note: said, becomes, check: chosen?.check(value) } });
  });
  const { error } = save;
  return (
    <form onSubmit={submit} className={classes.aside}>
      <Stack gap="xs" py={4}>
        <Textarea label="What should this reply do?" autosize minRows={2} autoFocus {...form.getInputProps('note')} />
        <NativeSelect label="Turn it into" {...form.getInputProps('turnInto')}>
          <option value="criterion">A criterion for the judge</option>
          <optgroup label="A check">
            {CHECKS.map(({ label }) => (
              <option key={label}>{label}</option>
            ))}
          </optgroup>
          <option value="note">Nothing: only keep the note</option>
        </NativeSelect>
        {chosen?.asks && <Value label={chosen.asks} required {...form.getInputProps('value')} />}
        {error && !error.fields.note && (
          <Text role="alert" size="xs" c="var(--mantine-color-error)">
            {Object.values(error.fields)[0] ?? error.message}
          </Text>
        )}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" size="xs" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" size="xs" loading={save.isPending}>
            {form.values.turnInto === 'note' ? 'Save note' : 'Add to the scenario'}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

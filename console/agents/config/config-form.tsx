import { Alert, Stack } from '@mantine/core';
import { IconPencil } from '@tabler/icons-react';
import { useState } from 'react';
import type { AgentConfig } from '../../../src/contract/agent.ts';
import { versionsApi } from '../../../src/contract/api/versions.ts';
import { useAction } from '../../api/hooks.ts';
import { useAgent } from '../agent.ts';
import { Charter } from './charter.tsx';
import classes from './config-form.module.css';
import { DraftBar } from './draft-bar.tsx';
import { Escalation } from './escalation.tsx';
import type { SectionProps } from './field.ts';
import { Figures } from './figures.tsx';
import { FixedTexts } from './fixed-texts.tsx';
import { GatherTime } from './gather-time.tsx';
import { Instructions } from './instructions.tsx';
import { Leads } from './leads.tsx';
import { Model } from './model.tsx';
import { Tools } from './tools.tsx';
import { Topics } from './topics.tsx';

type Edits = Partial<AgentConfig>;

const unlike = (edits: Edits, others: Edits): Edits =>
  Object.fromEntries(
    Object.entries(edits).filter(
      ([field, value]) => JSON.stringify(value) !== JSON.stringify(others[field as keyof Edits]),
    ),
  );

/** Only edited fields are sent, so a colleague's edits and the fields that have no section here are kept. */
export function ConfigForm() {
  const { draft, published, version, params } = useAgent();
  const saved = draft ?? published;
  const [edits, setEdits] = useState<Edits>({});
  const saving = useAction(versionsApi.editDraft, { quiet: true });

  function save(): void {
    const body = Object.fromEntries(Object.entries(edits).map(([field, value]) => [field, value ?? null]));
    // What was typed while it saved stays.
    saving.mutate({ params, body }, { onSuccess: () => setEdits((now) => unlike(now, edits)) });
  }

  function undo(): void {
    setEdits({});
    saving.reset();
  }

  const section: SectionProps = {
    config: { ...saved, ...edits },
    edit(fields) {
      setEdits((now) => unlike({ ...now, ...fields }, saved));
      if (saving.error) saving.reset();
    },
    errorAt: (path) => Object.entries(saving.error?.fields ?? {}).find(([at]) => `${at}.`.startsWith(`${path}.`))?.[1],
  };
  return (
    <Stack gap="xl" className={classes.form}>
      <Alert color="gray" py="xs" mb={-12} role="note" icon={<IconPencil size={16} />}>
        {draft ? 'This is the draft.' : `This is version ${version}. Edits go to a draft.`} Nobody sees a change until
        you publish.
      </Alert>
      <Instructions {...section} />
      <Model {...section} />
      <Topics {...section} />
      <Tools {...section} />
      <Leads {...section} />
      <Escalation {...section} />
      <Figures {...section} />
      <GatherTime {...section} />
      <Charter {...section} />
      <FixedTexts {...section} />
      <DraftBar unsaved={Object.keys(edits).length > 0} saving={saving} onSave={save} onUndo={undo} />
    </Stack>
  );
}

import { Alert, Button, Group, NativeSelect, Paper, Stack, Text, TextInput } from '@mantine/core';
import { IconRefresh, IconTemplate } from '@tabler/icons-react';
import { type FormEvent, useState } from 'react';
import { handoffsApi } from '../../src/contract/api/handoffs.ts';
import type { Conversation } from '../../src/contract/inbox.ts';
import { fillTemplate, type OfferedTemplate, templateValues } from '../../src/contract/template.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Empty, FormError, Loaded } from '../parts/states.tsx';
import { Time } from '../parts/time.tsx';
import { Written } from '../parts/written.tsx';

/** Stands in for the reply's field while the channel takes no free text. */
export function ClosedWindow({ conversation }: { conversation: Conversation }) {
  const [choosing, setChoosing] = useState(false);
  const close = () => setChoosing(false);
  if (!conversation.channel)
    return (
      <Text size="sm" c="dimmed" py="xs">
        There is no channel to reply on.
      </Text>
    );
  return (
    <Group justify="space-between" gap="xs" pt="xs">
      <Text size="sm" flex="1 1 14rem">
        The 24-hour window has closed. Until they write again, {conversation.channel.name} allows only an approved
        template.
      </Text>
      <Button size="xs" onClick={() => setChoosing(true)}>
        Choose a template
      </Button>
      {choosing && (
        <Dialog title="Send a template" onClose={close}>
          <Templates conversation={conversation} onSent={close} />
        </Dialog>
      )}
    </Group>
  );
}

interface TemplatesProps {
  conversation: Conversation;
  onSent(): void;
}

const keyOf = ({ name, language }: OfferedTemplate) => `${name} (${language})`;

function Templates({ conversation: { id, language }, onSent }: TemplatesProps) {
  const list = useApi(handoffsApi.templates, { params: { id } });
  const sync = useAction(handoffsApi.syncTemplates);
  const [key, setKey] = useState<string>();
  return (
    <Loaded query={list}>
      {({ templates, syncedAt, problem = sync.data?.problem }) => {
        const chosen =
          templates.find((each) => keyOf(each) === key) ??
          templates.find((each) => each.language.split('_')[0] === language) ??
          templates[0];
        return (
          <Stack gap="sm">
            {problem && (
              <Alert color="yellow" py="xs">
                {problem}
              </Alert>
            )}
            <Group justify="space-between">
              <Text size="xs" c="dimmed">
                {syncedAt ? (
                  <>
                    Synced from Meta <Time at={syncedAt} />
                  </>
                ) : (
                  'Not synced yet'
                )}
              </Text>
              <Button
                variant="default"
                size="compact-xs"
                leftSection={<IconRefresh size={13} />}
                loading={sync.isPending}
                onClick={() => sync.mutate({ params: { id } })}
              >
                Sync
              </Button>
            </Group>
            {chosen ? (
              <>
                <NativeSelect
                  label="Template"
                  data={templates.map(keyOf)}
                  value={keyOf(chosen)}
                  onChange={(event) => setKey(event.currentTarget.value)}
                />
                <Filling key={keyOf(chosen) + chosen.body} template={chosen} id={id} onSent={onSent} />
              </>
            ) : (
              <Empty icon={IconTemplate} title="No approved templates">
                Create one in Meta's WhatsApp Manager, and sync once it is approved.
              </Empty>
            )}
          </Stack>
        );
      }}
    </Loaded>
  );
}

function Filling({ template, id, onSent }: { template: OfferedTemplate; id: string; onSent(): void }) {
  const [values, setValues] = useState(template.parameters.map(() => ''));
  const reply = useAction(handoffsApi.reply, { quiet: true, onSuccess: onSent });
  function send(event: FormEvent): void {
    event.preventDefault();
    const { name, language } = template;
    const parameters = templateValues(template, values);
    reply.mutate({ params: { id }, body: { template: { name, language, parameters } } });
  }
  return (
    <Stack component="form" gap="sm" onSubmit={send}>
      {template.parameters.map((name, index) => (
        <TextInput
          key={name}
          label={template.named ? name : `Value ${name}`}
          required
          value={values[index]}
          onChange={(event) => setValues(values.with(index, event.currentTarget.value))}
        />
      ))}
      <Paper p="sm" bg="var(--foyer-panel)" withBorder>
        <Written>{fillTemplate(template, values)}</Written>
      </Paper>
      <FormError error={reply.error} />
      <Group justify="space-between" wrap="nowrap">
        <Text size="xs" c="dimmed" flex={1}>
          Meta may charge for a {template.category.toLowerCase()} template.
        </Text>
        <Button type="submit" loading={reply.isPending}>
          Send template
        </Button>
      </Group>
    </Stack>
  );
}

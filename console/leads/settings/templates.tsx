import { ActionIcon, Alert, Anchor, Badge, Box, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import { followUpsApi, type TemplateStates } from '../../../src/contract/api/lead-settings.ts';
import type { FollowUps } from '../../../src/contract/follow-ups.ts';
import { useAction, useApi } from '../../api/hooks.ts';
import { languageName } from '../../parts/languages.ts';
import { Loaded } from '../../parts/states.tsx';
import { capitalised } from '../../parts/words.ts';

type Chosen = FollowUps['templates'];

const COLOURS: Record<string, string> = { APPROVED: 'green', PENDING: 'yellow', IN_APPEAL: 'yellow' };

/** The template for each language, chosen from those that Meta has, with its verdict. */
export function Templates({ chosen, onChange }: { chosen: Chosen; onChange(chosen: Chosen): void }) {
  const states = useApi(followUpsApi.templates);
  const refresh = useAction(followUpsApi.refresh);
  const problem = (refresh.data ?? states.data)?.find((state) => state.problem)?.problem;
  const remove = (language: string) =>
    onChange(Object.fromEntries(Object.entries(chosen).filter(([each]) => each !== language)));
  return (
    <Stack gap="xs">
      <Box>
        <Text size="sm" fw={500}>
          Templates
        </Text>
        <Text size="xs" c="dimmed">
          One for each language, with no variables. With none approved, nothing is sent and you are told.{' '}
          <Anchor
            component="button"
            type="button"
            inherit
            underline="always"
            disabled={refresh.isPending}
            onClick={() => refresh.mutate({})}
          >
            {refresh.isPending ? 'Asking Meta…' : 'Ask Meta again'}
          </Anchor>
        </Text>
      </Box>
      {problem && (
        <Alert color="red" py="xs">
          {problem}
        </Alert>
      )}
      <Loaded query={states}>
        {(numbers) => (
          <>
            {Object.entries(chosen).map(([language, template]) => (
              <Group key={language} gap="xs" wrap="nowrap">
                <Text size="sm" flex={1} miw={0} style={{ overflowWrap: 'anywhere' }}>
                  {languageName(language)}{' '}
                  <Text span inherit c="dimmed">
                    {template.name} ({template.language})
                  </Text>
                </Text>
                <Verdicts numbers={numbers} {...template} />
                <ActionIcon
                  variant="subtle"
                  color="gray"
                  aria-label={`Remove the ${languageName(language)} template`}
                  onClick={() => remove(language)}
                >
                  <IconX size={14} />
                </ActionIcon>
              </Group>
            ))}
            <Choose
              numbers={numbers}
              onChoose={(name, language) => onChange({ ...chosen, [language.replace(/_.*/, '')]: { name, language } })}
            />
          </>
        )}
      </Loaded>
    </Stack>
  );
}

function Verdicts({ numbers, name, language }: { numbers: TemplateStates; name: string; language: string }) {
  return (
    <Group gap={4} justify="flex-end">
      {numbers.map(({ channel, templates, problem }) => {
        const found = templates.find((each) => each.name === name && each.language === language);
        const absent = problem ? 'unknown' : 'not submitted';
        const status = found?.isPlain === false ? 'has variables' : (found?.status ?? absent);
        return (
          <Badge key={channel} color={COLOURS[status] ?? 'red'}>
            {numbers.length > 1 && `${channel}: `}
            {capitalised(status.toLowerCase().replaceAll('_', ' '))}
          </Badge>
        );
      })}
    </Group>
  );
}

function Choose({ numbers, onChoose }: { numbers: TemplateStates; onChoose(name: string, language: string): void }) {
  const plain = numbers.flatMap(({ templates }) => templates.filter(({ isPlain }) => isPlain));
  const byLabel = new Map(plain.map((template) => [`${template.name} (${template.language})`, template]));
  const none = numbers.length > 0 ? 'Meta has no template without variables yet' : 'Connect a WhatsApp number first';
  return (
    <NativeSelect
      aria-label="Choose a template"
      disabled={byLabel.size === 0}
      data={[{ value: '', label: byLabel.size > 0 ? 'Choose a template…' : none }, ...byLabel.keys()]}
      value=""
      onChange={(event) => {
        const template = byLabel.get(event.currentTarget.value);
        if (template) onChoose(template.name, template.language);
      }}
    />
  );
}

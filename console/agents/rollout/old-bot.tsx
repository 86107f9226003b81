import { Alert, Group, Text } from '@mantine/core';
import { rolloutApi } from '../../../src/contract/api/rollout.ts';
import { useApi } from '../../api/hooks.ts';
import { ButtonLink } from '../../parts/links.tsx';
import { Section } from '../../parts/page.tsx';
import { Loaded } from '../../parts/states.tsx';
import { counted } from '../../parts/words.ts';
import { useAgent } from '../agent.ts';

export function OldBot() {
  const { channels, settings } = useAgent();
  const numbers = channels.filter(({ kind, state }) => kind === 'whatsapp' && state !== 'switched-off');
  if (numbers.length === 0 || settings.access === 'members') return null;
  return (
    <div id="old-bot">
      <Section
        title="The old bot"
        description="If Foyer replaces a bot, that bot can keep whoever is not in the rollout."
      >
        {numbers.map(({ key }) => (
          <Standing key={key} channel={key} />
        ))}
      </Section>
    </div>
  );
}

function Standing({ channel }: { channel: string }) {
  const { params } = useAgent();
  return (
    <Loaded query={useApi(rolloutApi.forwarding, { params: { key: channel } })}>
      {({ forwardTo, waiting, failing }) => (
        <>
          <Group gap="xs" wrap="nowrap">
            <Text size="sm" flex={1} truncate>
              {channel}: {forwardTo ? `forwards to ${new URL(forwardTo).host}` : 'forwards nothing'}
            </Text>
            <ButtonLink
              variant="default"
              size="xs"
              to="/w/$slug/agents/$agent"
              params={params}
              search={{ forward: channel }}
              resetScroll={false}
            >
              {forwardTo ? 'Change' : 'Set up forwarding'}
            </ButtonLink>
          </Group>
          {failing && (
            <Alert color="red" py="xs">
              The old bot is failing, with {counted(waiting, 'webhook')} waiting. After an hour, messages go to the
              inbox.
            </Alert>
          )}
        </>
      )}
    </Loaded>
  );
}

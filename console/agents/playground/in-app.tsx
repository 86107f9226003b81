import { Stack, Text } from '@mantine/core';
import { playgroundApi, type Run } from '../../../src/contract/api/playground.ts';
import { urlOf } from '../../api/client.ts';
import { useAddress } from '../../knowledge/address.ts';
import { DocumentDrawer } from '../../knowledge/document-drawer.tsx';
import { Turn } from '../../matters/panel/turn.tsx';
import { Section } from '../../parts/page.tsx';
import { useAgent } from '../agent.ts';

/** The run as a member's panel would show it, beside what the phone gets. */
export function InApp({ run }: { run: Run | undefined }) {
  const { params } = useAgent();
  const [{ document }, go] = useAddress();
  const fileUrl = (id: string) =>
    urlOf(playgroundApi.file, params.slug, { params: { ...params, run: run?.id ?? '', id } });
  const messages = run?.inApp ?? [];
  return (
    <Section title="In the app" description="The same conversation, with the answers that a chat app may not show.">
      {messages.length === 0 ? (
        <Text size="sm" c="dimmed">
          Nothing yet.
        </Text>
      ) : (
        <Stack
          role="region"
          aria-label="In the app"
          tabIndex={0}
          mah={420}
          style={{ flexDirection: 'column-reverse', overflowY: 'auto' }}
        >
          <Stack gap="sm">
            {messages.map((message) => (
              <Turn key={message.id} message={message} fileUrl={fileUrl} />
            ))}
          </Stack>
        </Stack>
      )}
      {document && <DocumentDrawer id={document} onClose={() => go({ document: undefined })} />}
    </Section>
  );
}

import { Box, Card, Group, Stack, Text } from '@mantine/core';
import { IconAlertTriangle, IconCircleCheck, IconCircleMinus, IconCircleX } from '@tabler/icons-react';
import type { Finding } from '../../../src/contract/channel.ts';
import { inFormsWords } from '../parts/words.ts';

/** In the order in which they are shown. */
const LOOKS = {
  problem: { Icon: IconCircleX, color: 'red', label: 'Problem' },
  warning: { Icon: IconAlertTriangle, color: 'yellow', label: 'Warning' },
  ok: { Icon: IconCircleCheck, color: 'green', label: 'Fine' },
  skipped: { Icon: IconCircleMinus, color: 'gray', label: 'Not checked' },
};

export function Findings({ findings }: { findings: Finding[] }) {
  const sorted = Object.keys(LOOKS).flatMap((state) => findings.filter((finding) => finding.state === state));
  return (
    <Card bg="transparent">
      <Stack gap="sm">
        {sorted.map(({ title, state, detail, mend }) => {
          const { Icon, color, label } = LOOKS[state];
          return (
            <Group key={title} gap="xs" wrap="nowrap" align="flex-start">
              <Icon
                size={18}
                role="img"
                aria-label={label}
                color={`var(--mantine-color-${color}-text)`}
                style={{ flex: 'none', marginTop: 1 }}
              />
              <Box miw={0} style={{ overflowWrap: 'anywhere' }}>
                <Text size="sm" fw={500}>
                  {title}
                </Text>
                <Text size="sm" c="dimmed">
                  {inFormsWords(detail)}
                </Text>
                {mend && <Text size="sm">{inFormsWords(mend)}</Text>}
              </Box>
            </Group>
          );
        })}
      </Stack>
    </Card>
  );
}

import { Table } from '@mantine/core';
import { rolloutApi } from '../../../src/contract/api/rollout.ts';
import { useApi } from '../../api/hooks.ts';
import { Section } from '../../parts/page.tsx';
import { Loaded } from '../../parts/states.tsx';
import { useAgent } from '../agent.ts';

const COLUMNS = { turns: 'Turns', errors: 'Errors', guardStops: 'Guard stops', handoffs: 'Handoffs' };
/** It reads a week of traces, which is too much to do for every turn. */
const LOOK_AGAIN_MS = 10_000;

export function ByVersion() {
  const figures = useApi(rolloutApi.byVersion, { params: useAgent().params }, { refetchInterval: LOOK_AGAIN_MS });
  if (figures.data?.length === 0) return null;
  return (
    <div id="watch">
      <Section title="By version" description="The last 7 days, without practice.">
        <Loaded query={figures}>
          {(versions) => (
            <Table horizontalSpacing={0} verticalSpacing={6} style={{ fontVariantNumeric: 'tabular-nums' }}>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>Version</Table.Th>
                  {Object.values(COLUMNS).map((label) => (
                    <Table.Th key={label} ta="right">
                      {label}
                    </Table.Th>
                  ))}
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {versions.map((row) => (
                  <Table.Tr key={row.version}>
                    <Table.Td>{row.version}</Table.Td>
                    {(Object.keys(COLUMNS) as (keyof typeof COLUMNS)[]).map((column) => (
                      <Table.Td key={column} ta="right" c={row[column] === 0 ? 'dimmed' : undefined}>
                        {row[column].toLocaleString()}
                      </Table.Td>
                    ))}
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          )}
        </Loaded>
      </Section>
    </div>
  );
}

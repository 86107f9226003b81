import { Code, Stack, Table, Title } from '@mantine/core';
import { z } from 'zod';
import { Expect, Scenario, ScenarioStep } from '../../src/contract/evals.ts';
import classes from './evals.module.css';

const PARTS = { 'A scenario': Scenario, 'A step': ScenarioStep, 'Under expect': Expect };

function describe(field: z.ZodType): string {
  if (field.description) return field.description;
  if (field instanceof z.ZodOptional || field instanceof z.ZodDefault) return describe(field.unwrap() as z.ZodType);
  if (field instanceof z.ZodBoolean) return 'true or false';
  return field instanceof z.ZodEnum ? field.options.join(' or ') : '';
}

/** Drawn from the schemas that read the YAML, so that it cannot fall behind them. */
export function Reference() {
  return (
    <details className={classes.aside}>
      <summary>The keys that you can write</summary>
      {Object.entries(PARTS).map(([title, { shape }]) => (
        <Stack key={title} gap={4} mt="sm">
          <Title order={3}>{title}</Title>
          <Table fz="xs" verticalSpacing={3} horizontalSpacing={0}>
            <Table.Tbody>
              {Object.entries<z.ZodType>(shape).map(([key, field]) => (
                <Table.Tr key={key}>
                  <Table.Td w={130}>
                    <Code>{key}</Code>
                  </Table.Td>
                  <Table.Td>{describe(field)}</Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </Stack>
      ))}
    </details>
  );
}

import { expect, test } from 'vitest';
import { z } from 'zod';
import { WorkspaceFileWithPaths } from '../../src/contract/workspace-file.ts';

const code = (value) => `\`${typeof value === 'string' ? value : JSON.stringify(value)}\``;
const variantsOf = (schema) => schema.oneOf ?? schema.anyOf ?? [schema];
const entryOf = (schema) => schema.items ?? (schema.properties ? undefined : schema.additionalProperties);

function kindOf(schema): string {
  if (schema.enum || 'const' in schema) return (schema.enum ?? [schema.const]).map(code).join(', ');
  if (schema.type === 'array') return `list of ${kindOf(schema.items)}`;
  if (variantsOf(schema)[0] !== schema) return kindOf(variantsOf(schema)[0]);
  return (
    { string: 'text', integer: 'whole number', boolean: 'true or false', object: 'keys' }[schema.type] ??
    schema.type ??
    'text'
  );
}

function rowsOf(schema, prefix = ''): string[] {
  return Object.entries<any>(schema.properties ?? {}).flatMap(([key, field]) => {
    const given = JSON.stringify(field.default) ?? '';
    const shown =
      given.length > 2 && given.length < 40 && !given.startsWith('{')
        ? code(field.default)
        : given.match(/^\d+$/)
          ? code(field.default)
          : '';
    const fallback = schema.required?.includes(key) ? 'required' : shown;
    const row = `| \`${prefix}${key}\` | ${kindOf(field)} | ${fallback} | ${field.description ?? ''} |`;
    const inner = field.items?.properties
      ? rowsOf(field.items, `${prefix}${key}[].`)
      : rowsOf(field, `${prefix}${key}.`);
    return [row, ...inner];
  });
}

const table = (title, schema) => [
  `## ${title}`,
  '',
  '| Key | Value | Default | |',
  '|---|---|---|---|',
  ...rowsOf(schema),
  '',
];

test('the page of keys is the schema (after a change: npx vitest run test/docs -u)', async () => {
  const file: any = z.toJSONSchema(WorkspaceFileWithPaths, { io: 'input', unrepresentable: 'any' });
  const fields = Object.entries<any>(file.properties);
  const isSection = ([key, field]) => key !== 'officeHours' && variantsOf(entryOf(field) ?? {})[0].properties;
  const sections = fields.filter(isSection).flatMap(([key, field]) =>
    variantsOf(entryOf(field)).flatMap((variant) => {
      const kind = variant.properties.kind?.const;
      return table(`${key}${kind ? `, of kind ${kind}` : ''} (${field.items ? 'a list' : 'by key'})`, variant);
    }),
  );
  const top = table('At the top', {
    ...file,
    properties: Object.fromEntries(fields.filter((field) => !isSection(field))),
  });
  const page = [
    '# Keys of the workspace file',
    '',
    'Generated from the schema. [The workspace file](workspace-file.md) says how it is applied.',
    '',
  ];
  await expect([...page, ...top, ...sections].join('\n')).toMatchFileSnapshot('../../docs/workspace-keys.md');
});

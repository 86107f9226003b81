import { type Fields, fields, list } from '../fields.ts';

/**
 * Model APIs refuse a whole request if one tool's schema has alternatives at its top. So their arguments are offered
 * together, with the rule as text. Calls are still checked against the schema as it was written.
 */
export function schemaForModels(schema: Fields): Fields {
  const { oneOf, anyOf, allOf, ...plain } = schema;
  const branches = [oneOf, anyOf, allOf].flatMap(list);
  if (branches.length === 0) return schema;
  const rule = `The arguments must also fit this schema: ${JSON.stringify({ oneOf, anyOf, allOf })}`;
  return {
    ...plain,
    description: [plain.description, rule].filter(Boolean).join('\n'),
    properties: Object.assign({}, ...[...branches, plain].map(({ properties }) => fields(properties))),
  };
}

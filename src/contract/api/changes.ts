import { z } from 'zod';

type Changes<Shape extends z.ZodRawShape> = {
  [Field in keyof Shape]: z.ZodOptional<z.ZodNullable<z.ZodType<z.output<Shape[Field]>, z.input<Shape[Field]>>>>;
};

/** The fields of a change to some settings: one that is left out stays as it is, and null puts back its default. */
export function changesTo<Shape extends Record<string, z.ZodType>>(shape: Shape): Changes<Shape> {
  const fields = Object.entries(shape).map(([name, field]) => {
    const bare = field instanceof z.ZodDefault || field instanceof z.ZodPrefault ? field.unwrap() : field;
    return [name, z.nullable(bare).optional()];
  });
  return Object.fromEntries(fields);
}

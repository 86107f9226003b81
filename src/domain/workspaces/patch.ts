/** The fields to change. One that is present but undefined goes back to its default. */
export type Patch<Settings> = { [Field in keyof Settings]?: Settings[Field] | undefined };

/** The part of a patch that a schema knows. */
export function fieldsOf<Shape extends object>(patch: object, schema: { shape: Shape }): Record<string, unknown> {
  return Object.fromEntries(Object.entries(patch).filter(([field]) => field in schema.shape));
}

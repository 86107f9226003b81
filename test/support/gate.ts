/** Lets a test hold something up, such as a model's answer, until it says so. */
export function gate() {
  const { promise: passed, resolve } = Promise.withResolvers<undefined>();
  return { passed, open: () => resolve(undefined) };
}

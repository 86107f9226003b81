/** Lets a test hold something up, such as a model's answer, until it says so. */
export function gate() {
  let open!: () => void;
  const passed = new Promise<undefined>((resolve) => {
    open = () => resolve(undefined);
  });
  return { passed, open };
}

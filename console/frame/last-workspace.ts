const KEY = 'foyer-last-workspace';

/** Where this browser was last, which is where it starts. */
export const lastWorkspace = {
  get: () => localStorage.getItem(KEY),
  set: (slug: string) => localStorage.setItem(KEY, slug),
};

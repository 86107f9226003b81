export type Random = ReturnType<typeof seededRandom>;

/** Park and Miller's generator: the same seed gives the same draws. */
export function seededRandom(seed: number) {
  let state = seed;
  function next() {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  }
  // A small seed's first draw is small too.
  next();
  return {
    next,
    chance: (share: number) => next() < share,
    between: (least: number, most: number) => least + next() * (most - least),
    pick: <Item>(items: readonly Item[]) => items[Math.floor(next() * items.length)]!,
  };
}

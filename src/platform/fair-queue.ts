/** A line for each workspace. They are served in turn, so that a long one holds up only itself. */
export interface FairQueue<Item> {
  add(workspaceId: string, item: Item): void;
  take(most: number): Item[];
  size(): number;
}

export function fairQueue<Item>(): FairQueue<Item> {
  const lines = new Map<string, Item[]>();
  let size = 0;

  return {
    add(workspaceId, item) {
      const line = lines.get(workspaceId);
      if (line) line.push(item);
      else lines.set(workspaceId, [item]);
      size++;
    },
    take(most) {
      const taken: Item[] = [];
      // A line that is set again goes to the back, where this loop comes to it once more.
      for (const [workspaceId, line] of lines) {
        if (taken.length === most) break;
        taken.push(line.shift() as Item);
        lines.delete(workspaceId);
        if (line.length > 0) lines.set(workspaceId, line);
      }
      size -= taken.length;
      return taken;
    },
    size: () => size,
  };
}

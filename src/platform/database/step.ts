import { CompiledQuery, type Kysely } from 'kysely';
import { type Tables, toJson } from './tables.ts';

export interface StepItem {
  workspaceId: string;
  /** Items run in this order, so that concurrent batches take their row locks in the same one. */
  personId?: string;
}

export type Step<Item, Result> = (on: Kysely<Tables>, items: Item[]) => Promise<Result[]>;

/**
 * A function of `migrations/0003_steps.sql`, run for many items in one statement, each inside its own workspace.
 * Results come in the order of the items. A transaction is left in the workspace of the last item that ran.
 */
export function step<Item extends StepItem, Result>(name: string): Step<Item, Result> {
  const text = `
    select position, ${name}(in_workspace(item)) as result
    from (
      select * from jsonb_array_elements($1::jsonb) with ordinality as items (item, position)
      order by item ->> 'personId', position
    ) items`;
  return async (on, items) => {
    const query = CompiledQuery.raw(text, [toJson(items)]);
    const { rows } = await on.executeQuery<{ position: number; result: Result }>(query);
    return rows.sort((a, b) => a.position - b.position).map((row) => row.result);
  };
}

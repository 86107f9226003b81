import { type Arrival, batched } from '../batch.ts';
import { prepared } from './client.ts';
import type { Queryable } from './store.ts';
import { toJson } from './tables.ts';

interface StepItem {
  workspaceId: string;
  /** Items run in this order, so that concurrent batches take their row locks in the same one. */
  personId?: string;
}

/**
 * A function of the migrations, run for many items in one statement, each inside its own workspace.
 * Results come in the order of the items. A transaction is left in the last workspace that ran.
 */
export type Step<Item, Result> = (on: Queryable, items: Item[]) => Promise<Result[]>;

/** A step for one item at a time, outside any transaction. Calls that come together share a statement. */
export function batchedStep<Item extends StepItem, Result>(
  { store }: { store: Queryable },
  step: Step<Item, Result>,
  arrival?: Arrival,
): (item: Item) => Promise<Result> {
  return batched((items: Item[]) => step(store, items), arrival);
}

/** Gives each item's results, in the order of the items. */
async function run(on: Queryable, text: string, input: unknown, count: number): Promise<unknown[][]> {
  const results = Array.from({ length: count }, (): unknown[] => []);
  const { rows } = await on.query(text, [toJson(input)]);
  for (const { n, result } of rows) results[n as number]?.push(result);
  return results;
}

const onlyResults = <Result>(results: unknown[][]): Result[] => results.map(([result = null]) => result as Result);

/** For a function that takes one item, as JSON. */
export function step<Item extends StepItem, Result>(name: string): Step<Item, Result> {
  const text = prepared(
    name,
    `select position - 1 as n, ${name}(in_workspace(item)) as result
    from jsonb_array_elements($1::jsonb) with ordinality as items (item, position)`,
  );
  return (on, items) => run(on, text, items, items.length).then(onlyResults<Result>);
}

/** An item as the row that its step takes. `n` is its number, which a row that is handed on to another step needs too. */
type ToRow<Item> = (item: Item, n: number) => object;

/** For a function that takes all of a workspace's items, as an array of the named row type. */
export function bulkStep<Item extends StepItem, Result>(
  name: string,
  type: string,
  toRow?: ToRow<Item>,
): Step<Item, Result> {
  const chain = chainedStep<Item, unknown[]>(name, type, toRow);
  return (on, items) => chain(on, items).then(onlyResults<Result>);
}

/** The same for a function that runs one step after another, and so may give an item several results. */
export function chainedStep<Item extends StepItem, Results extends unknown[]>(
  name: string,
  type: string,
  toRow: ToRow<Item> = asRow,
): Step<Item, Results> {
  const text = prepared(
    name,
    `select n, result from jsonb_to_recordset($1::jsonb) as batches (workspace uuid, items ${type}[])
    cross join ${name}(in_workspace(workspace, items))`,
  );
  return (on, items) => {
    const rows = new Map<string, object[]>();
    for (const [n, item] of [...items.entries()].sort(([, a], [, b]) => compare(a, b))) {
      rows.getOrInsert(item.workspaceId, []).push(Object.assign(toRow(item, n), { n }));
    }
    const batches = Array.from(rows, ([workspace, items]) => ({ workspace, items }));
    return run(on, text, batches, items.length) as Promise<Results[]>;
  };
}

function compare(a: StepItem, b: StepItem): number {
  const order = (left = '', right = '') => Number(left > right) - Number(left < right);
  return order(a.workspaceId, b.workspaceId) || order(a.personId, b.personId);
}

const columns = new Map<string, string>();
const snakeCase = (field: string) => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/** The item's own fields under their columns' names. */
export function asRow(item: object): Record<string, unknown> {
  const row: Record<string, unknown> = {};
  for (const field in item) {
    if (field !== 'workspaceId') row[columns.getOrInsertComputed(field, snakeCase)] = item[field as keyof object];
  }
  return row;
}

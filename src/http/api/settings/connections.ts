import { secretsOf } from '../../../domain/connections/secrets.ts';
import { Refusal } from '../../../platform/errors.ts';

const MOST_OF_A_KIND = 200;

/** JSON has no `undefined`, with which the domain puts back a default. */
export function asPatch<Body extends object>(body: Body): { [Field in keyof Body]: Exclude<Body[Field], null> } {
  const fields = Object.entries(body).map(([field, value]) => [field, value ?? undefined]);
  return Object.fromEntries(fields);
}

export function whichAreSet(settings: object): Record<string, boolean> {
  return Object.fromEntries(Object.entries(secretsOf(settings)).map(([field, value]) => [field, Boolean(value)]));
}

export function findByKey<Item extends { key: string }>(items: Item[], key: string, noun: string): Item {
  const found = items.find((item) => item.key === key);
  if (!found) throw new Refusal(`There is no ${noun} "${key}".`, 'not-found');
  return found;
}

export function checkRoomFor(items: { key: string }[], key: string, noun: string): void {
  if (items.some((item) => item.key === key)) {
    throw new Refusal(`There is already a ${noun} "${key}". Choose another name.`, 'conflict');
  }
  if (items.length >= MOST_OF_A_KIND) throw new Refusal(`A workspace can have at most ${MOST_OF_A_KIND} ${noun}s.`);
}

import { z } from 'zod';

/** A part of a screen's address. If it is mistyped, the screen opens without it. */
export const maybe = <Value extends z.ZodType>(value: Value) => value.optional().catch(undefined);

/** The router reads digits in the address as a number. */
export const MaybeText = maybe(z.coerce.string<string>().max(200));

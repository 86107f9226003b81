import { notifications } from '@mantine/notifications';
import { keepPreviousData, useInfiniteQuery, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { useParams } from '@tanstack/react-router';
import type { Endpoint, Input, Output } from '../../src/contract/api/endpoint.ts';
import { type ApiError, call, urlOf } from './client.ts';

interface ReadOptions {
  enabled?: boolean;
  /** Of the changes on the endpoint's topics, only those to this ID matter. */
  about?: string;
  /** Goes on showing the last answer while the one for a new input loads, as when a search is typed. */
  keepPrevious?: boolean;
  refetchInterval?: number | false;
}

/** The input may be left out only when the endpoint needs none. */
type ReadArguments<E extends Endpoint> =
  Record<never, never> extends Input<E>
    ? [input?: Input<E>, options?: ReadOptions]
    : [input: Input<E>, options?: ReadOptions];

const useSlug = (): string | undefined => useParams({ strict: false, select: (params) => params.slug });

function queryOptions({ topics }: Endpoint, { about, keepPrevious, ...options }: ReadOptions = {}) {
  return { ...options, meta: { topics, about }, placeholderData: keepPrevious ? keepPreviousData : undefined };
}

/** Reads an endpoint, in the workspace of the page's address, and keeps the answer up to date. */
export function useApi<E extends Endpoint>(endpoint: E, ...[input, options]: ReadArguments<E>) {
  const slug = useSlug();
  return useQuery<Output<E>>({
    queryKey: [urlOf(endpoint, slug, input), ...(endpoint.body ? [input] : [])],
    queryFn: ({ signal }) => call(endpoint, slug, input, signal),
    ...queryOptions(endpoint, options),
  });
}

type ItemOf<E extends Endpoint> = Output<E> extends { items: (infer Item)[] } ? Item : never;

/** Reads a paged list. `data` holds the items of all the pages fetched so far. */
export function usePages<E extends Endpoint>(endpoint: E, ...[input, options]: ReadArguments<E>) {
  const slug = useSlug();
  return useInfiniteQuery({
    queryKey: [urlOf(endpoint, slug, input), 'pages'],
    async queryFn({ pageParam: cursor, signal }) {
      const { query, ...rest } = (input ?? {}) as { query?: object };
      const page: unknown = await call(endpoint, slug, { ...rest, query: { ...query, cursor } } as Input<E>, signal);
      return page as { items: ItemOf<E>[]; next: string | null };
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
    ...queryOptions(endpoint, options),
  });
}

interface ActionOptions<E extends Endpoint> {
  /** Runs once what is on the screen has been fetched again. */
  onSuccess?(output: Output<E>): unknown;
  /** An address to load afresh instead, so that nothing fetched for the last account stays in memory. */
  loads?(output: Output<E>): string;
  /** A notice to show on success, such as "Saved". */
  done?: string;
  /** A form whose fields are named as the body's. It gets their errors. */
  form?: { setErrors(errors: Record<string, string>): void; markSent?(): void };
  /** The screen shows `error` itself, so no notice does. */
  quiet?: boolean;
}

/** One field holds a whole list of tags, so it must show the error of "services.2" as its own. */
const ofWholeLists = (fields: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(fields).map(([path, error]) => [path.replace(/\.\d+$/, ''), error]));

/** Calls an endpoint that changes something, then fetches again whatever is on the screen. */
export function useAction<E extends Endpoint>(endpoint: E, options: ActionOptions<E> = {}) {
  const { onSuccess, loads, done, form, quiet } = options;
  const slug = useSlug();
  const queries = useQueryClient();
  return useMutation<Output<E>, ApiError, Input<E>>({
    mutationFn: (input) => call(endpoint, slug, input),
    onMutate: () => form?.markSent?.(),
    async onSuccess(output) {
      // It stays pending until the page has gone.
      if (loads) return new Promise(() => location.replace(loads(output)));
      await queries.invalidateQueries();
      if (done) notifications.show({ message: done });
      await onSuccess?.(output);
    },
    onError({ message, fields }) {
      form?.setErrors({ ...ofWholeLists(fields), ...fields });
      if (!quiet) notifications.show({ color: 'red', message, autoClose: 10_000 });
    },
  });
}

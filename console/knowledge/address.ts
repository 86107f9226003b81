import { useNavigate, useSearch } from '@tanstack/react-router';
import { z } from 'zod';
import { DocumentFilter } from '../../src/contract/api/knowledge.ts';

const Address = z.object({
  show: DocumentFilter.shape.show,
  search: z.coerce.string().optional(),
  document: z.uuid().optional(),
});
type Address = z.infer<typeof Address>;

/** The tab's filters and its open document, kept in the address of whichever page shows it. */
export function useAddress(): [Address, (change: Address) => void] {
  const address = Address.safeParse(useSearch({ strict: false })).data ?? {};
  const navigate = useNavigate();
  const go = (change: Address) =>
    navigate({
      to: '.',
      search: ((before: object) => ({ ...before, ...change })) as never,
      replace: 'search' in change,
      resetScroll: false,
    });
  return [address, go];
}

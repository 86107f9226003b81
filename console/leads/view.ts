import { useNavigate, useSearch } from '@tanstack/react-router';
import type { Address } from './routes.ts';

/** The filters and the open lead, which live in the address. */
export function useView() {
  const navigate = useNavigate();
  const address: Address = useSearch({ from: '/w/$slug/leads' });
  const { lead, ...filter } = address;
  return {
    filter,
    lead,
    change: (changes: Address, replace = false) =>
      navigate({ to: '.', search: { ...address, ...changes }, replace, resetScroll: false }),
  };
}

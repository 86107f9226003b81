import { useNavigate, useSearch } from '@tanstack/react-router';
import { useWorkspace } from '../frame/workspace.ts';
import type { Address } from './routes.ts';

/** The inbox's filters, search and open trace, which live in the address. */
export function useView() {
  const { slug } = useWorkspace();
  const navigate = useNavigate();
  const address: Address = useSearch({ from: '/w/$slug/inbox' });
  const { trace, ...view } = address;
  return {
    view,
    trace,
    change: (changes: Address, replace = false) => navigate({ to: '.', search: { ...address, ...changes }, replace }),
    open: (id: string) => navigate({ to: '/w/$slug/inbox/$id', params: { slug, id }, search: view }),
    close: () => navigate({ to: '/w/$slug/inbox', params: { slug }, search: view }),
  };
}

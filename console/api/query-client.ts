import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { accountsApi } from '../../src/contract/api/accounts.ts';
import { pathOf, type Topic } from '../../src/contract/api/endpoint.ts';
import type { ApiError } from './client.ts';

declare module '@tanstack/react-query' {
  interface Register {
    defaultError: ApiError;
    queryMeta: { topics?: readonly Topic[]; about?: string };
  }
}

export function createQueryClient(): QueryClient {
  // Looking at the session again is what leads to the sign-in page.
  function onError({ status }: ApiError): void {
    if (status === 401) void client.invalidateQueries({ queryKey: [pathOf(accountsApi.session)] });
  }
  const client = new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    defaultOptions: {
      // The server may well be on this machine, so being offline says nothing.
      queries: { networkMode: 'always', retry: (failures, error) => failures < 2 && !error.isRefusal },
      mutations: { networkMode: 'always' },
    },
  });
  return client;
}

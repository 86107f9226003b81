import { Navigate, useParams } from '@tanstack/react-router';
import { panelApi } from '../../src/contract/api/panel.ts';
import { useApi } from '../api/hooks.ts';
import { NotFound } from '../frame/dead-ends.tsx';
import { Loaded } from '../parts/states.tsx';

/** Where a teaser's link leads. */
export function OpenTurn() {
  const { slug, id } = useParams({ from: '/w/$slug/turns/$id' });
  const place = useApi(panelApi.locate, { params: { id } });
  if (place.error?.status === 404) return <NotFound />;
  return (
    <Loaded query={place}>
      {({ agent, matter, later }) =>
        matter ? (
          <Navigate
            to="/w/$slug/matters/$matter"
            params={{ slug, matter }}
            search={{ agent, turn: id, later }}
            replace
          />
        ) : (
          <Navigate to="/w/$slug/ask" params={{ slug }} search={{ agent, turn: id, later }} replace />
        )
      }
    </Loaded>
  );
}

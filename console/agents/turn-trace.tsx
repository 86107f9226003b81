import { agentsApi } from '../../src/contract/api/agents.ts';
import { useApi } from '../api/hooks.ts';
import { Loaded } from '../parts/states.tsx';
import { TraceView } from '../traces/trace-view.tsx';
import { useAgent } from './agent.ts';

export function TurnTrace({ id }: { id: string }) {
  const { params } = useAgent();
  const trace = useApi(agentsApi.trace, { params: { ...params, id } }, { keepPrevious: true });
  return <Loaded query={trace}>{(turn) => <TraceView turn={turn} />}</Loaded>;
}

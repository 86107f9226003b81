import { PageHeader } from '../parts/page.tsx';

export function Agents() {
  return <PageHeader title="Agents" />;
}

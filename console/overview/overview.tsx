import { PageHeader } from '../parts/page.tsx';

export function Overview() {
  return <PageHeader title="Overview" />;
}

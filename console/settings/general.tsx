import { PageHeader } from '../parts/page.tsx';

export function General() {
  return <PageHeader title="General" />;
}

import { PageHeader } from '../parts/page.tsx';

export function Knowledge() {
  return <PageHeader title="Knowledge" />;
}

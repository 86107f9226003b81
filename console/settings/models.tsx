import { PageHeader } from '../parts/page.tsx';

export function Models() {
  return <PageHeader title="Models" />;
}

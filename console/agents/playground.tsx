import { PageHeader } from '../parts/page.tsx';

export function Playground() {
  return <PageHeader title="Playground" />;
}

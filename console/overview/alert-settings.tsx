import { PageHeader } from '../parts/page.tsx';

export function AlertSettings() {
  return <PageHeader title="Alerts" />;
}

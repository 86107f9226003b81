import { PageHeader } from '../parts/page.tsx';

export function AuditLog() {
  return <PageHeader title="Audit log" />;
}

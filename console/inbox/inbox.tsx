import { PageHeader } from '../parts/page.tsx';

export function Inbox() {
  return <PageHeader title="Inbox" />;
}

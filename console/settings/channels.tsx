import { PageHeader } from '../parts/page.tsx';

export function Channels() {
  return <PageHeader title="Channels" />;
}

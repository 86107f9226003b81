import { useSearch } from '@tanstack/react-router';
import { PageHeader } from '../parts/page.tsx';
import classes from './matters.module.css';
import { Panel } from './panel/panel.tsx';

export function AskPage() {
  const address = useSearch({ from: '/w/$slug/ask' });
  return (
    <div className={classes.page}>
      <header className={classes.header}>
        <PageHeader title="Ask" description="Your own conversation, outside any matter. Nobody else can read it." />
      </header>
      <div className={classes.columns}>
        <Panel address={address} />
      </div>
    </div>
  );
}

import { Link } from '@tanstack/react-router';
import { useWorkspace } from '../frame/workspace.ts';
import classes from '../parts/links.module.css';

export const LEADS_WIDTH = 1180;

export function Tabs() {
  const { slug } = useWorkspace();
  const own = { params: { slug }, activeOptions: { exact: true, includeSearch: false } };
  return (
    <nav
      aria-label="Leads and applications"
      className={classes.tabs}
      style={{ marginTop: -12, borderBottom: '1px solid var(--foyer-line)' }}
    >
      <Link to="/w/$slug/leads" {...own}>
        Customers
      </Link>
      <Link to="/w/$slug/leads/applications" {...own}>
        Job applications
      </Link>
    </nav>
  );
}

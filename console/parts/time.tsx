import { useForceUpdate, useInterval } from '@mantine/hooks';

const MINUTE = 60_000;

const FORMATS = {
  clock: new Intl.DateTimeFormat(undefined, { timeStyle: 'short' }),
  date: new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' }),
  full: new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
};

function ago(date: Date): string {
  const minutes = Math.floor((Date.now() - date.getTime()) / MINUTE);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return minutes < 7 * 24 * 60 ? `${Math.floor(minutes / 60 / 24)} d ago` : FORMATS.date.format(date);
}

/** A moment in the viewer's own time zone, in full on hover. */
export function Time({ at, as = 'ago' }: { at: string; as?: 'ago' | keyof typeof FORMATS }) {
  useInterval(useForceUpdate(), MINUTE / 2, { autoInvoke: as === 'ago' });
  const date = new Date(at);
  return (
    <time dateTime={at} title={FORMATS.full.format(date)} style={{ whiteSpace: 'nowrap' }}>
      {as === 'ago' ? ago(date) : FORMATS[as].format(date)}
    </time>
  );
}

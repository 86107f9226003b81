import { DateTime } from 'luxon';
import { type OfficeHours, WEEKDAYS } from '../../contract/hours.ts';

interface Office {
  timezone: string;
  officeHours: OfficeHours;
}

/** When the office next opens, or undefined while it is open. */
export function closedUntil({ timezone, officeHours }: Office, now: number): DateTime | undefined {
  if (officeHours.length === 0) return undefined;
  const today = DateTime.fromMillis(now, { zone: timezone }).startOf('day');
  // From yesterday, whose hours may run into today, to the same day next week.
  const days = Array.from({ length: 9 }, (_, index) => today.plus({ days: index - 1 }));
  const spans = days.flatMap((day) =>
    officeHours
      .filter((span) => span.days.some((name) => WEEKDAYS.indexOf(name) + 1 === day.weekday))
      .map(({ from, to }) => {
        const opens = at(day, from);
        return { opens, closes: at(day, to) > opens ? at(day, to) : at(day.plus({ days: 1 }), to) };
      }),
  );
  const next = DateTime.min(...spans.filter(({ closes }) => now < closes.toMillis()).map(({ opens }) => opens));
  return next && next.toMillis() > now ? next : undefined;
}

function at(day: DateTime, time: string): DateTime {
  const [hour, minute] = time.split(':').map(Number);
  return day.set({ hour, minute });
}

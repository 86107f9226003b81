import { type DestinationStream, type Logger, pino } from 'pino';

export type Log = Logger;

/** A database error's other fields quote the row, and so a person's words or a secret. */
function describe(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  return { message: error.message, code: (error as NodeJS.ErrnoException).code, stack: error.stack };
}

export function createLog(level: string, destination?: DestinationStream): Log {
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describe },
    },
    // A write for each line would take a twentieth of a turn's time.
    destination ?? pino.destination({ sync: false, minLength: 4096, periodicFlush: 100 }),
  );
}

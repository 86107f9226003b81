import { resolve } from 'node:path';
import { z } from 'zod';
import { WebAddress } from '../contract/basics.ts';
import { Refusal } from '../platform/errors.ts';
import type { PlatformSettings } from '../platform/platform.ts';

export interface Settings extends PlatformSettings {
  port: number;
  host: string;
  publicUrl?: string;
  logLevel: string;
  /** Whether this process serves requests, runs turns and jobs, or does both. */
  role: 'all' | 'http' | 'worker';
  metricsToken?: string;
}

const Secret = z.string().trim().min(16, 'Use at least 16 random characters.');

const Environment = z.object({
  PORT: z.coerce.number('Use a port number.').int().min(0).max(65_535).default(3000),
  FOYER_HOST: z.string().default('127.0.0.1'),
  FOYER_PUBLIC_URL: WebAddress.optional(),
  FOYER_DATA: z.string().default('./data'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'Write postgres://user:password@host/database.')
    .optional(),
  FOYER_SECRET_KEY: Secret.optional(),
  FOYER_PRIVATE_HOSTS: z.string().default(''),
  FOYER_LOG: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'Write debug, info, warn, error or silent.')
    .default('info'),
  FOYER_ROLE: z.enum(['all', 'http', 'worker'], 'Write all, http or worker.').default('all'),
  FOYER_METRICS_TOKEN: Secret.optional(),
});

export function readSettings(environment: Record<string, string | undefined>): Settings {
  const given = Object.entries(environment)
    // A file of variables that was saved on Windows leaves a carriage return on each.
    .map(([name, value]) => [name, value?.trim()])
    .filter(([, value]) => value);
  const { data, error } = Environment.safeParse(Object.fromEntries(given));
  if (error) throw new Refusal(error.issues.map((issue) => `${issue.path.join()}: ${issue.message}`).join('\n'));
  if (data.FOYER_ROLE !== 'all' && !data.DATABASE_URL) {
    throw new Refusal('FOYER_ROLE: Only one process can open the embedded database. Use all, or set DATABASE_URL.');
  }
  if (data.FOYER_ROLE === 'worker' && !data.FOYER_PUBLIC_URL) {
    throw new Refusal("FOYER_PUBLIC_URL: A worker writes links to the console. Set this to the console's address.");
  }
  return {
    port: data.PORT,
    host: data.FOYER_HOST,
    publicUrl: data.FOYER_PUBLIC_URL?.replace(/\/+$/, ''),
    dataDir: resolve(data.FOYER_DATA),
    databaseUrl: data.DATABASE_URL,
    secretKey: data.FOYER_SECRET_KEY,
    privateHosts: data.FOYER_PRIVATE_HOSTS.split(/[\s,]+/).filter(Boolean),
    logLevel: data.FOYER_LOG,
    role: data.FOYER_ROLE,
    metricsToken: data.FOYER_METRICS_TOKEN,
  };
}

import type { Sessions } from '../domain/accounts/sessions.ts';
import type { Pipeline } from '../pipeline/pipeline.ts';
import type { Platform } from '../platform/platform.ts';

/** What every route is handed. */
export interface Services extends Platform {
  pipeline: Pipeline;
  sessions: Sessions;
  /** Aborted when the server begins to stop. */
  stopping: AbortSignal;
  /** Builds every link, which is never taken from a request's headers. It has no slash at the end. */
  publicUrl: string;
  /** Lets the command line on this machine act on the running server. */
  controlToken: string;
}

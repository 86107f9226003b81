import type { FoundKey } from '../contract/api/server.ts';
import type { ModelSettings } from '../contract/model.ts';
import type { Sessions } from '../domain/accounts/sessions.ts';
import type { Pipeline } from '../pipeline/pipeline.ts';
import type { Platform } from '../platform/platform.ts';

export type ModelKey = FoundKey & Pick<ModelSettings, 'api' | 'apiKey'>;

/** What every route is handed. */
export interface Services extends Platform {
  pipeline: Pipeline;
  sessions: Sessions;
  /** Found in the environment, to offer to the server's owner. */
  modelKeys: ModelKey[];
  /** Aborted when the server begins to stop. */
  stopping: AbortSignal;
  /** Builds every link, which is never taken from a request's headers. It has no slash at the end. */
  publicUrl: string;
  /** Lets the command line on this machine act on the running server. */
  controlToken: string;
  /** Without one, no metrics are served. */
  metricsToken?: string;
}

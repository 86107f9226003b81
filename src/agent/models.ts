import { connectModel } from '../connectors/models/connect.ts';
import type { Model } from '../connectors/models/model.ts';
import type { ModelSettings } from '../contract/model.ts';
import type { Outbound } from '../platform/outbound.ts';
import { builtInModel } from './built-in.ts';

export function modelFor(key: string, settings: ModelSettings, outbound: Outbound): Model {
  return settings.api === 'none' ? builtInModel(key) : connectModel(key, settings, outbound);
}

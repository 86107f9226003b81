import { ModelSettings } from '../../contract/model.ts';
import { type Connection, type ConnectionRow, connectionsOf } from '../connections/connections.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    models: ConnectionRow<ModelSettings>;
  }
}

export type ModelConnection = Connection<ModelSettings>;

export const { list: listModels, save: saveModel } = connectionsOf('model', ModelSettings);

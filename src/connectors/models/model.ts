/** A connection to a model, ready to be called. */
export interface Model {
  /** The connection's key in its workspace. */
  connection: string;
  name: string;
}

export interface Result {
  rows: Record<string, unknown>[];
  rowCount: number;
  command: string;
}

/** A transaction, or the store itself. */
export interface Queryable {
  query(text: string, values: readonly unknown[]): Promise<Pick<Result, 'rows'>>;
}

export interface Connection {
  /** With no values, the text may hold several statements. */
  query(text: string, values?: readonly unknown[]): Promise<Result>;
  release(): void;
}

/** Where the rows live: the embedded database or a PostgreSQL server. Everything above runs the same SQL on both. */
export interface Store {
  connect(): Promise<Connection>;
  query: Connection['query'];
  /** From now on every connection runs these statements before any other. */
  confine(statements: string): Promise<void>;
  /** The other processes on this database. The embedded one has none. */
  peers?: {
    notify(payload: string): Promise<void>;
    listen(onNotice: (payload: string) => void): Promise<void>;
  };
  /** Only the embedded one: lends a data folder that holds it as it was at one moment, made while it is in use. */
  withCopy?(work: (dataDir: string) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

/** One query on a connection of its own, which is left outside any transaction. */
export function queryOn(connect: Store['connect']): Store['query'] {
  return async (text, values) => {
    const connection = await connect();
    try {
      return await connection.query(text, values);
    } catch (error) {
      if (!values?.length) await connection.query('rollback').catch(() => {});
      throw error;
    } finally {
      connection.release();
    }
  };
}

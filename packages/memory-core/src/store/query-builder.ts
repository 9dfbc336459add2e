import {
  type CompiledQuery,
  type DatabaseConnection,
  DefaultQueryExecutor,
  type DialectAdapter,
  type QueryCompiler,
  QueryCreator,
  type QueryResult,
} from "kysely";

/**
 * Kysely's query builders alone, over a connection whose transactions the engine runs. The whole `Kysely`
 * class would bring its schema builders and drivers into every command's start-up.
 */
export function queryBuilderOver<Tables>(
  compiler: QueryCompiler,
  adapter: DialectAdapter,
  rowsOf: (query: CompiledQuery) => Promise<unknown[]>,
): QueryCreator<Tables> {
  const connection: DatabaseConnection = {
    executeQuery: async <Row>(query: CompiledQuery): Promise<QueryResult<Row>> => ({
      rows: (await rowsOf(query)) as Row[],
    }),
    streamQuery() {
      throw new Error("Results are not streamed.");
    },
  };
  return new QueryCreator<Tables>({
    executor: new DefaultQueryExecutor(compiler, adapter, { provideConnection: (use) => use(connection) }),
  });
}

// Starts DuckDB on a file, with b2g's settings.
import duckdb, { type Connection, type Database as Instance } from "@duckdb/node-bindings";
import { stagingPath } from "../../disk/atomic.js";

const SETTINGS = {
  // Other DuckDB versions can then read the file.
  storage_compatibility_version: "v1.4.0",
  autoinstall_known_extensions: "false",
  autoload_known_extensions: "false",
  // A large import's rows are written to the file early, and not kept in memory until the commit.
  write_buffer_row_group_count: "1",
  // Trying zstd on every text takes a third of the time of compressing it, and is seldom chosen.
  disabled_compression_methods: "zstd",
  allocator_bulk_deallocation_flush_threshold: "32MB",
};

/**
 * DuckDB compresses, writes and scans a table a row group at a time, each on one thread. With its usual 122,880 rows, a
 * library of 100,000 papers would stay in memory until the commit, and be read by one core.
 */
const ROWS_IN_A_GROUP = 16_384;

export type Mode = "read" | "write";

function start(path: string, settings: Record<string, string>): Promise<Instance> {
  const config = duckdb.create_config();
  for (const [name, value] of Object.entries({ ...SETTINGS, ...settings })) duckdb.set_config(config, name, value);
  return duckdb.open(path, config);
}

async function attach(instance: Instance, path: string): Promise<void> {
  const connection = await duckdb.connect(instance);
  try {
    // ATTACH takes no parameter.
    const literal = `'${path.replaceAll("'", "''")}'`;
    await duckdb.query(connection, `ATTACH ${literal} AS library (TYPE duckdb, ROW_GROUP_SIZE ${ROWS_IN_A_GROUP})`);
  } finally {
    duckdb.disconnect_sync(connection);
  }
}

/** A database without a file, which keeps nothing that it has read. */
export const openEmptyInstance = (): Promise<Instance> =>
  start(":memory:", { enable_external_file_cache: "false", temp_directory: "" });

/** The size of row groups is an option of `ATTACH` alone, so a writer attaches its file to an empty database. */
export async function openInstance(path: string, mode: Mode): Promise<Instance> {
  // Under its usual name, the folder for what does not fit in memory would be shared by processes that read at once.
  const temp_directory = stagingPath(path);
  if (mode === "read") return start(path, { temp_directory, access_mode: "READ_ONLY" });
  const instance = await start(":memory:", { temp_directory, access_mode: "READ_WRITE" });
  try {
    await attach(instance, path);
    return instance;
  } catch (error) {
    duckdb.close_sync(instance);
    throw error;
  }
}

/** Connects so that a table's name refers to the file. `isAttached`: the file was opened for writing, with `ATTACH`. */
export async function openConnection(instance: Instance, isAttached: boolean): Promise<Connection> {
  const connection = await duckdb.connect(instance);
  if (isAttached) await duckdb.query(connection, "USE library");
  return connection;
}

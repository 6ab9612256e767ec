import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./folders.js";
import { Review } from "./review.js";

/** Runs SQL directly on a DuckDB file, to set up a state that no command would produce. */
export async function tamper(path, statement) {
  const { DuckDBInstance } = await import("@duckdb/node-api");
  const instance = await DuckDBInstance.create(path);
  const connection = await instance.connect();
  await connection.run(statement);
  connection.closeSync();
  instance.closeSync();
}

/** Copies a review to a new temporary folder. */
export function copyReview(review) {
  const copy = new Review(scratch(), review.env);
  cpSync(review.root, copy.root, { recursive: true });
  return copy;
}

/** Every file and folder under `root`, with a digest of each file's bytes. */
export function hashFiles(root) {
  const digest = (path) =>
    statSync(path).isFile() ? createHash("sha256").update(readFileSync(path)).digest("hex") : "folder";
  return Object.fromEntries(readdirSync(root, { recursive: true }).map((name) => [name, digest(join(root, name))]));
}

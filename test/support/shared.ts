import { existsSync } from "node:fs";
import { resolve } from "node:path";

const root = process.env.B2G_SHARED ?? resolve(import.meta.dirname, "../../../shared");

/** A path in the folder of real data, which only `test/corpora` may use. */
export function shared(...parts) {
  if (!existsSync(root)) throw new Error(`The real data is not at ${root}. Set B2G_SHARED to its folder.`);
  return resolve(root, ...parts);
}

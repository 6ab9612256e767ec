import { sha256 } from "../digest.js";
import type { SourceRecord } from "../record.js";
import { fold } from "../text.js";
import { contentOf, DATABASE_IDS } from "./content.js";

/** Two records are compared only if they share one of these keys. */
export function blockKeys(record: SourceRecord): string[] {
  const keys = (["doi", ...DATABASE_IDS] as const)
    .filter((name) => record[name])
    .map((name) => `${name}:${record[name]}`);
  if (record.title) keys.push(`title:${fold(record.title)}`);
  return keys.length > 0 ? keys : [`content:${sha256(contentOf(record))}`];
}

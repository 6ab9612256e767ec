// Keeps the files of one search in one group, with one description.
import { groupBy } from "../../domain/common/collections.js";
import { findGroups, getGroupKey, type Search } from "../../domain/records/search.js";
import { among, type Sql } from "../database/sql.js";
import { createProvenanceReader } from "../papers/provenance.js";

/** What describes the search as a whole, and so is the same on each of its files. */
const SHARED = ["platform", "strategy", "reported_hits"] as const;

/**
 * Call it once the files of a call are stored. `files` are the searches as given, each with its number in the library.
 * A file that was imported before brings the rest of its group.
 */
export async function groupFiles(sql: Sql, files: readonly { given: Search; number: number }[]): Promise<void> {
  for (const together of groupBy(files, (file) => getGroupKey(file.given) ?? file).values()) {
    const { given } = together[0];
    if (together.length === 1 && SHARED.every((field) => given[field] === undefined)) continue;
    const stored = await createProvenanceReader(sql).searches();
    const groupOf = findGroups(stored);
    const groups = new Set(together.map(({ number }) => groupOf.get(number)));
    const members = stored.filter(({ search }) => groups.has(groupOf.get(search)));
    const values = SHARED.map((field) => given[field] ?? members.find((one) => one[field] !== undefined)?.[field]);
    await sql.run(
      `UPDATE searches SET search_group = $1, ${SHARED.map((field, at) => `${field} = $${at + 2}`).join()}
       WHERE ${among(
         "search",
         members.map(({ search }) => search),
       )}`,
      members[0].search,
      ...values,
    );
  }
}

import { groupBy } from "../../domain/common/collections.js";
import { parseDoi, parseOpenAlexId, parsePmid, workNumber } from "../../domain/records/identifiers.js";
import type { PaperRef } from "../../domain/records/paper.js";
import type { Sql } from "../database/sql.js";
import { selectCurrentValues } from "../studies/entries.js";

/** One kind of name that a user may give for a paper, and how to look it up. */
type NameKind = {
  /** The name as it is stored, or nothing if it is not of this kind. */
  normalize(name: string): string | undefined;
  /** Gives (name, paper, id). */
  query: string;
};

const paperId = (name: string): string | undefined => /^[a-z]+:[\da-f]{16,}$/.exec(name.trim().toLowerCase())?.[0];

function openAlexNumber(name: string): string | undefined {
  const id = parseOpenAlexId(name);
  return id && String(workNumber(id));
}

const byRecord = (name: string, table = "records"): string =>
  `SELECT ${name} AS name, paper, papers.id FROM ${table} JOIN members USING (record) JOIN papers USING (paper)`;

const CORRECTED_DOIS = `FROM (${selectCurrentValues("corrections")}) WHERE field = 'doi'`;

/** A corrected DOI takes the place of those in the paper's records, which then name it only if they name no other. */
const CURRENT_DOIS = `
  ${byRecord("records.doi")} ANTI JOIN (${CORRECTED_DOIS}) USING (paper)
  UNION ALL SELECT value, paper, id FROM (${CORRECTED_DOIS}) JOIN papers USING (paper)`;

/** In the order in which a name is tried. */
const NAME_KINDS: readonly NameKind[] = [
  { normalize: paperId, query: "SELECT id AS name, paper, id FROM papers" },
  { normalize: paperId, query: byRecord("former_ids.id", "former_ids") },
  { normalize: parseDoi, query: CURRENT_DOIS },
  { normalize: parseDoi, query: byRecord("records.doi") },
  { normalize: openAlexNumber, query: byRecord("openalex::VARCHAR") },
  { normalize: openAlexNumber, query: byRecord("former::VARCHAR", "merged_works JOIN records ON openalex = survivor") },
  { normalize: openAlexNumber, query: byRecord("survivor::VARCHAR", "merged_works JOIN records ON openalex = former") },
  { normalize: parsePmid, query: byRecord("records.pmid") },
];

/** For each name, the papers that it stands for. The first kind of name that finds any is used. */
export async function locate(sql: Sql, names: readonly string[]): Promise<PaperRef[][]> {
  const matches: PaperRef[][] = names.map(() => []);
  for (const { normalize, query } of NAME_KINDS) {
    const spellings = names.map((name, at) => (matches[at].length === 0 ? normalize(name) : undefined));
    const wanted = spellings.filter((spelling) => spelling !== undefined);
    if (wanted.length === 0) continue;
    const isWanted = wanted.length === 1 ? "name = $1" : "name IN (SELECT unnest(from_json($1, '[\"VARCHAR\"]')))";
    const rows = await sql.rows<PaperRef & { name: string }>(
      `SELECT DISTINCT name, paper AS key, id FROM (${query}) WHERE ${isWanted} ORDER BY id`,
      wanted.length === 1 ? wanted[0] : JSON.stringify(wanted),
    );
    const found = groupBy(rows, ({ name }) => name);
    for (const [at, spelling] of spellings.entries()) {
      if (spelling !== undefined) matches[at] = (found.get(spelling) ?? []).map(({ key, id }) => ({ key, id }));
    }
  }
  return matches;
}

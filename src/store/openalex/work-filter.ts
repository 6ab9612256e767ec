// Turns a `WorkFilter` into a query of the rows that may meet it. The caller tests each of them again, so a row whose
// value is written in an unusual way is let through.
import type { WorkFilter } from "../../service/fetching/parquet/ports.js";
import type { Sql } from "../database/sql.js";
import { mayMatch } from "./search-filter.js";
import { type ColumnTypes, selectJson, selectText } from "./work-columns.js";

const WORK_URL = "https://openalex.org/W";

/** The number of a work, given its id. The usual form is read without a pattern, since a snapshot has billions of references. */
const toWorkNumber = (id: string): string => `coalesce(
  if(starts_with(${id}, '${WORK_URL}'), TRY_CAST(${id}[${WORK_URL.length + 1}:] AS BIGINT), NULL),
  TRY_CAST(regexp_extract(${id}, '[Ww](\\d+)/?\\D*$', 1) AS BIGINT))`;

const isWantedWork = (id: string): string =>
  `${toWorkNumber(id)} IN (SELECT value[2:]::BIGINT FROM wanted WHERE kind = 'openalex')`;

const selectId = (types: ColumnTypes, name: string): string =>
  types.get("ids") === "MAP(VARCHAR, VARCHAR)" ? `ids['${name}']` : `(${selectJson(types, "ids")} ->> '${name}')`;

const NAME_TESTS: Partial<Record<string, (types: ColumnTypes) => string>> = {
  openalex: () => isWantedWork("id"),
  doi(types) {
    const doi = `regexp_replace(lower(coalesce(${selectText(types, "doi")}, ${selectId(types, "doi")})), '^https://doi\\.org/', '')`;
    const isPlainAscii = `regexp_full_match(${doi}, '10\\.[!-$&-~]+')`;
    return `(${doi} IN (SELECT value FROM wanted) OR NOT ${isPlainAscii})`;
  },
  pmid: (types) => `regexp_extract(${selectId(types, "pmid")}, '\\d+') IN (SELECT value FROM wanted)`,
};

function selectCiting(types: ColumnTypes, rows: string): string {
  const references =
    types.get("referenced_works") === "VARCHAR[]"
      ? "referenced_works"
      : `TRY_CAST(${selectJson(types, "referenced_works")} AS VARCHAR[])`;
  return `SELECT DISTINCT file_row_number FROM (SELECT file_row_number, unnest(${references}) AS cited FROM ${rows})
    WHERE ${isWantedWork("cited")}`;
}

/** Returns a query of the `file_row_number` of those of `rows` that may meet the filter. It reads few columns. */
export async function prepareFilter(sql: Sql, filter: WorkFilter, types: ColumnTypes, rows: string): Promise<string> {
  const selectWhere = (condition: string): string => `SELECT file_row_number FROM ${rows} WHERE ${condition}`;
  if ("matching" in filter) return selectWhere(mayMatch(filter.matching, types));
  const names = "named" in filter ? filter.named : filter.citing.map((value) => ({ kind: "openalex", value }));
  await sql.stage("wanted", "kind VARCHAR, value VARCHAR", (row) => {
    for (const { kind, value } of names) row(kind, value);
  });
  if ("citing" in filter) return selectCiting(types, rows);
  const kinds = new Set(names.map(({ kind }) => kind));
  return selectWhere(["false", ...[...kinds].flatMap((kind) => NAME_TESTS[kind]?.(types) ?? [])].join(" OR "));
}

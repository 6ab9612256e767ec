import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { countWorks, readWorks } from "../../src/store/openalex/parquet-works.js";

const texts = (...names) => Object.fromEntries(names.map((name) => [name, "VARCHAR"]));
const LOCATION = {
  ...texts("landing_page_url", "pdf_url", "raw_source_name", "license"),
  source: { ...texts("id", "display_name", "issn_l", "host_organization_name"), issn: ["VARCHAR"] },
};
const TAGS = [{ ...texts("id", "display_name"), score: "FLOAT" }];

/** The types of the snapshot's columns, among them some that b2g does not read. */
const COLUMNS = {
  ...texts("id", "doi", "title", "display_name", "type", "language", "abstract_inverted_index"),
  ids: "MAP(VARCHAR, VARCHAR)",
  publication_year: "INTEGER",
  publication_date: "DATE",
  updated_date: "TIMESTAMP",
  cited_by_count: "BIGINT",
  is_retracted: "BOOLEAN",
  biblio: texts("volume", "issue", "first_page", "last_page"),
  primary_location: LOCATION,
  best_oa_location: LOCATION,
  host_venue: { ...texts("display_name", "publisher"), issn: ["VARCHAR"] },
  authorships: [
    {
      ...texts("author_position", "raw_author_name", "raw_affiliation_string"),
      author: texts("id", "display_name", "orcid"),
      institutions: [{ ...texts("id", "display_name", "ror", "country_code"), lineage: ["VARCHAR"] }],
      is_corresponding: "BOOLEAN",
      raw_affiliation_strings: ["VARCHAR"],
      countries: ["VARCHAR"],
    },
  ],
  keywords: TAGS,
  concepts: TAGS,
  referenced_works: ["VARCHAR"],
  related_works: ["VARCHAR"],
};

const toRow = ({ abstract_inverted_index: index, ...work }) =>
  JSON.stringify({
    ...work,
    abstract_inverted_index: index && typeof index === "object" ? JSON.stringify(index) : index,
  });

/** Writes works as a part of OpenAlex's Parquet snapshot. `select` can leave out or change columns. */
export async function writeWorksParquet(path, works, select = "*") {
  mkdirSync(dirname(path), { recursive: true });
  const instance = await DuckDBInstance.create(":memory:");
  const connection = await instance.connect();
  await connection.run(
    `CREATE TABLE works AS SELECT unnest(from_json($1, '[${JSON.stringify(COLUMNS)}]'), max_depth := 2)`,
    [`[${works.map(toRow).join()}]`],
  );
  await connection.run(`COPY (SELECT ${select} FROM works) TO $1 (FORMAT parquet, ROW_GROUP_SIZE 2048)`, [path]);
  connection.closeSync();
  instance.closeSync();
  return path;
}

const { signal } = new AbortController();

/** The reader that the program gives to the sources. */
export const parquetWorks = {
  countWorks: (path) => countWorks(path, signal),
  readWorks: (path, filter) => readWorks(path, filter, signal),
};
